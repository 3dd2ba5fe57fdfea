/** The other people in a match: who is connected, what they propose, and following a rematch. */

import { post, trying } from "./api.js";
import { confirmed, find, html, word } from "./dom.js";
import { offer } from "./panel.js";
import { refuse } from "./table.js";

/**
 * @typedef {{kind: string, by: number, awaited: number[], text: string}} Proposal
 * @typedef {{people: number[], present: number[], spectators: number, vacant: number[],
 *   stand_ins: number[], abandoned: {seat: number, seconds: number} | null,
 *   proposal: Proposal | null, trouble: string, rematch: string | null}} News
 * @typedef {[sentence: string, choices: import("./panel.js").Choice[]]} Question
 */

const TITLE = document.title;

export class Company {
  /** @type {News | null} */
  #news = null;
  #timer = 0;
  #abandoned = false;
  /** This browser's own proposal, and how the match stood when it was made. */
  #mine = "";
  #declined = false;
  #shown = "";

  /**
   * @param {import("./turn.js").Turn} turn @param {string} path
   * @param {() => (string | null)[]} keys @param {() => void} invite
   */
  constructor(turn, path, keys, invite) {
    this.turn = turn;
    this.path = path;
    this.keys = keys;
    this.invite = invite;
    html("#offer-draw").addEventListener("click", () => this.#propose("draw", {}));
    html("#take-back").addEventListener("click", () => {
      turn.skip();
      turn.dropPlans();
      void this.#propose("takeback", { ply: turn.latest?.match.ply, anyones: this.#seats().length > 1 });
    });
  }

  /** @param {import("./wire.js").Frame} frame */
  framed({ match }) {
    const awaited = match.legal.length && this.#seats().length === 1;
    document.title = awaited ? `● ${word("yourTurn")} · ${TITLE}` : TITLE;
    this.#declined = false;
  }

  /** @param {News} news */
  heard(news) {
    if (news.rematch && this.#news && !this.#news.rematch) return this.follow(news.rematch);
    this.#news = news;
    const { proposal } = news;
    if (this.#mine) this.#declined = !proposal && this.#mine === this.#standing();
    this.#mine = proposal && this.#seats().includes(proposal.by) ? this.#standing() : "";
    clearTimeout(this.#timer);
    this.#abandoned = news.abandoned?.seconds === 0;
    if (news.abandoned?.seconds) {
      this.#timer = setTimeout(() => {
        this.#abandoned = true;
        this.draw();
      }, Math.min(1000 * news.abandoned.seconds + 500, 2 ** 31 - 1));
    }
    this.draw();
  }

  /** Go to the next match of the series. With cookies off, the key is in the address. @param {string} id */
  follow(id) {
    location.assign(`/match/${id}${location.hash.startsWith("#key=") ? location.hash : ""}`);
  }

  draw() {
    const [news, frame, mine] = [this.#news, this.turn.latest, this.#seats()];
    if (!news || !frame) return;
    for (const [seat, row] of [...html("#seats").children].entries()) {
      const state = news.stand_ins.includes(seat) ? "stoodIn"
        : news.vacant.includes(seat) ? "vacant"
        : news.present.includes(seat) ? "present" : "absent";
      const mark = html(".presence", row);
      mark.textContent = news.people.includes(seat) && !mine.includes(seat) ? word(state) : "";
      mark.classList.toggle("present", Boolean(mark.textContent) && state === "present");
    }
    const others = news.spectators - (mine.length ? 0 : 1);
    html("#spectators").textContent = others > 0 ? word("spectators", { count: others }) : "";
    const allHere = !news.vacant.length && !news.stand_ins.length;
    html("#offer-draw").hidden = !(mine.length && news.people.length === frame.match.seats.length && allHere) || Boolean(frame.result);
    const [sentence, choices] = (!frame.result && this.#question(news, frame)) || ["", []];
    if (this.#shown === sentence + choices.length) return;
    this.#shown = sentence + choices.length;
    html("#asking").classList.toggle("silent", !sentence);
    html("#asking-words").textContent = sentence;
    offer(choices, () => this.turn.spots.focus(), html("#asking-choices"));
    if (sentence) html("#asking").scrollIntoView({ block: "nearest" });
  }

  /** @param {News} news @param {import("./wire.js").Frame} frame @returns {Question | null} */
  #question({ proposal, stand_ins: standIns, abandoned, vacant, trouble }, { match }) {
    if (trouble) return [trouble, []];
    const mine = this.#seats();
    const away = mine.filter((seat) => standIns.includes(seat));
    if (away.length) {
      return [word("away"), [{ caption: word("comeBack"), press: () => this.#all(away, "return", {}), look: "main" }]];
    }
    if (proposal) {
      const { kind, text, by } = proposal;
      const asked = proposal.awaited.filter((seat) => mine.includes(seat));
      /** @param {string} caption @param {number[]} seats @param {boolean} agreed */
      const answer = (caption, seats, agreed) => ({
        caption: word(caption),
        press: () => {
          this.#mine = "";
          return this.#all(seats, "answer", { kind, agreed });
        },
        look: agreed ? "main" : "",
      });
      if (asked.length) return [text, [answer("accept", asked, true), answer("refuse", asked.slice(0, 1), false)]];
      return [text, mine.includes(by) ? [answer("withdraw", [by], false)] : []];
    }
    if (abandoned && this.#abandoned && mine.length) {
      const { name, title } = match.seats[abandoned.seat];
      const invite = vacant.includes(abandoned.seat) ? [{ caption: word("invite"), press: this.invite, look: "main" }] : [];
      const standIn = { caption: word("standIn"), press: () => this.#standIn(abandoned.seat) };
      return [word("abandoned", { seat: name || title }), [...invite, standIn]];
    }
    return this.#declined ? [word("declined"), []] : null;
  }

  /** What any accepted proposal would change. */
  #standing() {
    return String([this.turn.latest?.match.ply, this.turn.latest?.match.player, this.#news?.stand_ins]);
  }

  #seats() {
    return [...this.keys().keys()].filter((seat) => this.keys()[seat]);
  }

  /** @param {number} seat */
  async #standIn(seat) {
    if (!(await confirmed("#standing-in"))) return;
    await this.#propose("stand-in", { seat, level: find("#stand-in-level", HTMLSelectElement).value });
  }

  /** People who share this device have agreed among themselves, but are still asked about a draw.
   * @param {string} kind @param {object} json */
  async #propose(kind, json) {
    const by = this.turn.latest?.match.seat ?? this.#seats()[0];
    await trying(async () => {
      let { proposal } = await post(`${this.path}/${kind}`, { key: this.keys()[by], json });
      for (const seat of kind === "draw" ? [] : this.#seats().filter((each) => each !== by)) {
        if (!proposal) break;
        ({ proposal } = await post(`${this.path}/answer`, { key: this.keys()[seat], json: { kind, agreed: true } }));
      }
    }, refuse);
  }

  /** @param {number[]} seats @param {string} deed @param {object} json */
  #all(seats, deed, json) {
    return trying(async () => {
      for (const seat of seats) await post(`${this.path}/${deed}`, { key: this.keys()[seat], json });
    }, refuse);
  }
}
