/** The other people in a match: who is connected, what they propose, and where play has gone on. */

import { trying } from "../lib/api.js";
import { Proposing } from "./proposing.js";
import { find, html, word } from "../lib/dom.js";
import { relax, showSheet } from "../play/card.js";
import { offer } from "../play/panel.js";
import { leave } from "../lib/presses.js";
import { refuse } from "../play/controls.js";

/**
 * @typedef {{kind: string, by: number, awaited: number[], text: string}} Proposal
 * @typedef {{seat: number, seconds: number}} Wait  How long until something may be done about a seat.
 * @typedef {{people: number[], present: number[], spectators: number, vacant: number[],
 *   stand_ins: number[], abandoned: Wait | null, absent: Wait[], proposal: Proposal | null,
 *   outcome: string, trouble: string, rematch: string | null}} News
 * @typedef {[sentence: string, choices: import("../play/panel.js").Choice[]]} Question
 */

const TITLE = document.title;
const LATE_MS = 200; // so that the server's own wait is surely over

export class Presence {
  /** @type {News | null} */
  news = null;
  #heardAt = 0;
  #timer = 0;
  #shown = "";
  #offersOwnLink = false;

  /**
   * @param {import("../play/turn.js").Turn} turn @param {import("./seats.js").Seats} seats
   * @param {import("./sharing.js").Sharing} sharing
   */
  constructor(turn, seats, sharing) {
    this.turn = turn;
    this.seats = seats;
    this.sharing = sharing;
    this.proposing = new Proposing(turn, seats);
    html("#invite-again").addEventListener("click", () => this.#inviteAgain());
  }

  /** @param {import("../board/unpack.js").Frame} frame */
  framed({ match }) {
    const awaited = match.legal.length && this.seats.own.length === 1;
    document.title = awaited ? `● ${word("yourTurn")} · ${TITLE}` : TITLE;
    this.draw();
  }

  /** @param {News} news */
  heard(news) {
    [this.news, this.#heardAt] = [news, performance.now()];
    this.draw();
  }

  /** Suggest to someone who has just joined that they keep their own link. */
  offerOwnLink() {
    this.#offersOwnLink = true;
    this.draw();
  }

  /** Return the seats here that must answer something before play goes on. */
  asked() {
    const { proposal, stand_ins: standIns } = this.news ?? { proposal: null, stand_ins: [] };
    return [...(proposal?.awaited ?? []), ...standIns].filter((seat) => this.seats.own.includes(seat));
  }

  /** Go to the live match of the series. With cookies off, the key is in the address. @param {string} id */
  follow(id) {
    leave(`/match/${id}${location.hash.startsWith("#key=") ? location.hash : ""}`);
  }

  draw() {
    const [news, frame, mine] = [this.news, this.turn.latest, this.seats.own];
    if (!news || !frame) return;
    for (const [seat, row] of [...html("#seats").children].entries()) {
      const state = news.vacant.includes(seat) && !news.stand_ins.includes(seat) ? "vacant"
        : news.present.includes(seat) ? "present"
        : news.stand_ins.includes(seat) ? "stoodIn" : "absent";
      const mark = html(".presence", row);
      mark.textContent = news.people.includes(seat) && !mine.includes(seat) ? word(state) : "";
      mark.classList.toggle("present", Boolean(mark.textContent) && state === "present");
    }
    const others = news.spectators - (mine.length ? 0 : 1);
    html("#spectators").textContent = others > 0 ? word("spectators", { count: others }) : "";
    this.#enable(news, frame);
    const waits = [...news.absent, ...(news.abandoned ? [news.abandoned] : [])].map((each) => this.#left(each));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.draw(), Math.min(...waits.filter((ms) => ms > 0), 2 ** 31 - 1));
    const [sentence, choices] = this.#question(news, frame) ?? ["", []];
    if (this.#shown === sentence + choices.length) return;
    this.#shown = sentence + choices.length;
    html("#asking").classList.toggle("silent", !sentence);
    html("#asking-words").textContent = sentence;
    offer(choices, () => this.turn.spots.focus(), html("#asking-choices"));
    const urgent = Boolean(sentence) && !frame.result && this.asked().length > 0;
    html("#asking").classList.toggle("urgent", urgent);
    if (urgent) showSheet(null);
    relax();
  }

  /** A control that cannot work is not enabled. @param {News} news @param {import("../board/unpack.js").Frame} frame */
  #enable(news, { match, result, takebacks }) {
    const playing = this.seats.own.length > 0 && !result;
    const allHere = !news.vacant.length && !news.stand_ins.length && news.people.length === match.seats.length;
    for (const where of ["#", "#curtain-"]) {
      find(`${where}resign`, HTMLButtonElement).disabled = !playing;
      find(`${where}take-back`, HTMLButtonElement).disabled = !takebacks.length || Boolean(news.proposal);
    }
    for (const id of ["#new-match", "#share-it", "#export"]) html(id).hidden = !result;
    for (const id of ["#resign", "#start-typing"]) html(id).hidden = !playing;
    html("#offer-draw").hidden = !(playing && allHere) || match.teams.length === 1;
    html("#invite-again").hidden = !this.#absent().length;
    for (const id of ["#offer-draw", "#invite-again"]) find(id, HTMLButtonElement).disabled = Boolean(news.proposal);
  }

  /** Return the milliseconds that are left of a wait. @param {Wait} wait */
  #left({ seconds }) {
    return seconds && this.#heardAt + 1000 * seconds + LATE_MS - performance.now();
  }

  /** Return the seats that this screen could offer again. */
  #absent() {
    const { news, seats } = this;
    const may = news && (seats.own.some((seat) => !news.stand_ins.includes(seat)) || (seats.owner && !news.present.length));
    return may ? news.absent.filter((wait) => this.#left(wait) <= 0 && !seats.own.includes(wait.seat)).map(({ seat }) => seat) : [];
  }

  async #inviteAgain() {
    const before = this.news?.vacant ?? [];
    if (await this.proposing.inviteAgain(this.#absent())) this.sharing.openForNewSeat(before);
  }

  /** @param {News} news @param {import("../board/unpack.js").Frame} frame @returns {Question | null} */
  #question({ proposal, stand_ins: standIns, abandoned, vacant, present, trouble, outcome, rematch }, { match, result }) {
    const mine = this.seats.own;
    /** @param {number} seat */
    const called = (seat) => ({ seat: match.seats[seat].name || match.seats[seat].title });
    if (result) return rematch ? [word("rematched"), [{ caption: word("goOn"), press: () => this.follow(rematch), look: "main" }]] : null;
    if (trouble) return [trouble, []];
    const away = mine.filter((seat) => standIns.includes(seat));
    if (away.length) {
      return [word("away"), [{ caption: word("comeBack"), press: () => this.#all(away, "return", {}), look: "main" }]];
    }
    if (proposal) {
      const { kind, text, by } = proposal;
      const asked = proposal.awaited.filter((seat) => mine.includes(seat)).slice(0, 1);
      /** @param {string} caption @param {number[]} seats @param {boolean} agreed */
      const answer = (caption, seats, agreed) => ({
        caption: word(caption),
        press: () => this.#all(seats, "answer", { kind, agreed }),
        look: agreed ? "main" : "",
      });
      const whose = asked.length && mine.length > 1 ? ` ${word("answerOf", called(asked[0]))}` : "";
      if (asked.length) return [text + whose, [answer("accept", asked, true), answer("refuse", asked, false)]];
      // Whoever has agreed may think again, so that a proposer who leaves holds nobody up.
      const agreed = mine.includes(by) ? [by] : mine.slice(0, 1);
      return [text, agreed.length ? [answer("withdraw", agreed, false)] : []];
    }
    if (standIns.includes(match.player) && present.includes(match.player)) return [word("returning", called(match.player)), []];
    if (abandoned && this.#left(abandoned) <= 0 && mine.length) {
      const invite = vacant.includes(abandoned.seat) ? [{ caption: word("invite"), press: () => this.sharing.open(), look: "main" }] : [];
      const standIn = { caption: word("standIn"), press: () => this.proposing.standIn(abandoned.seat) };
      return [word("abandoned", called(abandoned.seat)), [...invite, standIn]];
    }
    if (outcome || !this.#offersOwnLink) return outcome ? [outcome, []] : null;
    /** @param {boolean} wanted */
    const settle = (wanted) => () => {
      this.#offersOwnLink = false;
      this.draw();
      if (wanted) void this.sharing.open(word("own"));
    };
    return [word("keepLink"), [{ caption: word("showLink"), press: settle(true), look: "main" }, { caption: word("decline"), press: settle(false) }]];
  }

  /** @param {number[]} seats @param {string} deed @param {object} json */
  #all(seats, deed, json) {
    return trying(async () => {
      for (const seat of seats) await this.seats.send(seat, deed, json);
    }, refuse);
  }
}
