/** Stepping through a line and branching off it, for the analysis board and the review. */

import { addressOf, post } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { find, html, word } from "../lib/dom.js";
import { showSheet } from "../play/card.js";
import * as log from "../play/log.js";
import * as panel from "../play/panel.js";
import { leave } from "../lib/presses.js";
import { wireStepper } from "../play/stepper.js";
import { sharedLength, Study } from "./line-board.js";

/**
 * @typedef {import("./line-board.js").Frame} Frame
 * @typedef {{moves: string[], movers: number[]}} Line
 * @typedef {{game: string[], advice: () => card.Remark | null}} Reviewed  The moves that were
 *   played, and the better move in the position shown, if the review has found one.
 */

const CHANCE = -1;

export class Explorer {
  /** The line being stepped through. The board shows its start. @type {Line} */
  line = { moves: [], movers: [] };
  /** Takes moves made on the board instead, while it is set. @type {((moves: string[]) => Promise<void>) | null} */
  judge = null;
  /** Where the board is going, while it waits for the server. */
  #target = 0;
  #stepping = true;

  /** @param {() => void} changed is called when the position has changed @param {Reviewed} [reviewed] */
  constructor(changed, reviewed) {
    this.changed = changed;
    this.reviewed = reviewed;
    this.study = new Study({
      moved: (moves) => this.judge?.(moves) ?? this.play(moves),
      buttons: (frame) => this.#chances(frame),
      arrived: (frame) => this.#arrived(frame),
      patient: () => this.#stepping,
    });
    this.study.view = { seat: 0, every_seat: true, all_seeing: true };
    wireStepper((way) => this.#step(way));
    log.leadTo((ply) => {
      showSheet(null);
      if (!this.judge) void this.study.guarded(() => this.go(ply, ply - 1));
    });
    html("#flip").addEventListener("click", () => {
      this.study.view.seat = (this.study.view.seat + 1) % (this.study.frame?.match.seats.length ?? 1);
      void this.study.guarded(() => this.study.show(this.study.moves));
    });
    html("#hint").addEventListener("click", () => this.study.guarded(() => this.#hint()));
    html("#play-on").addEventListener("click", () => this.offerMatch());
    html("#playing-on .main").addEventListener("click", () => this.study.guarded(() => this.#playOn()));
  }

  /** While there is a judge, nothing else may move the board. @param {Explorer["judge"]} judge */
  setJudge(judge) {
    this.judge = judge;
    for (const button of document.querySelectorAll("#stepper button, #flip, #hint")) button.toggleAttribute("disabled", Boolean(judge));
  }

  /** Ask how to play on from the position shown. In a review, the player keeps their side. */
  offerMatch() {
    const { frame, view } = this.study;
    if (!frame) return;
    const side = find("#side", HTMLSelectElement);
    side.replaceChildren(...frame.match.seats.map(({ title }) => new Option(title)));
    side.selectedIndex = this.reviewed || frame.match.player < 0 ? view.seat : frame.match.player;
    find("#playing-on", HTMLDialogElement).showModal();
  }

  /** A table of cards turns to whoever may act on it, so a review lets the others act only in a new line.
   * @param {boolean} ownLine */
  #letOthersAct(ownLine) {
    this.study.view.every_seat = !this.reviewed || html("#match").dataset.hidden !== "1" || ownLine;
  }

  /** Show the line's first so many moves. @param {number} ply @param {number} [since] */
  async go(ply, since) {
    [this.#target, this.#stepping] = [ply, true];
    this.#letOthersAct(sharedLength(this.line.moves, this.reviewed?.game ?? []) < ply);
    this.study.turn.dropPlans();
    this.study.turn.point([]);
    await this.study.show(this.line.moves.slice(0, ply), { since });
  }

  /** Make another line the one being stepped through, and play it from `since`. Throws a Refusal.
   * @param {string[]} moves @param {{since?: number, start?: import("./line-board.js").Start}} how */
  async branch(moves, how = {}) {
    this.#stepping = true;
    this.study.turn.point([]);
    await this.study.show(moves, how);
  }

  /** @param {string[]} moves @param {boolean} [roll] whether chance then moves at random */
  async play(moves, roll) {
    this.#stepping = false;
    this.#letOthersAct(true);
    await this.study.asked; // a move may be typed before the last one has been answered
    const before = this.study.moves;
    await this.study.show([...before, ...moves], { since: before.length, roll });
  }

  /** @param {Frame} frame */
  #arrived({ moves, movers, match }) {
    if (sharedLength(moves, this.line.moves) < moves.length) this.line = { moves, movers };
    this.#target = moves.length;
    find("#hint", HTMLButtonElement).disabled = match.player < 0 || Boolean(this.judge);
    find("#play-on", HTMLButtonElement).disabled = Boolean(match.winners);
    this.changed();
  }

  /** @param {string} way */
  #step(way) {
    if (this.judge) return;
    const [{ movers }, ply] = [this.line, this.#target];
    // A run of chance's moves is one step, but the last of them can be undone alone while it lasts.
    const stops = [...movers.keys(), movers.length].filter((at) => movers[at] !== CHANCE || movers[at - 1] !== CHANCE);
    const midway = ply === movers.length && this.study.frame?.chance;
    const to = {
      first: 0,
      back: midway ? ply - 1 : stops.filter((at) => at < ply).at(-1),
      forward: stops.find((at) => at > ply),
      last: movers.length,
    }[way];
    if (to === undefined || to === ply || to < 0) return;
    void this.study.guarded(() => this.go(to, way === "forward" ? ply : undefined));
  }

  /** Offer chance's outcomes. @param {Frame} frame */
  #chances({ chance }) {
    const recorded = this.judge || (this.reviewed && this.#stepping);
    html("#choices").classList.toggle("outcomes", Boolean(chance && !recorded));
    if (!chance || recorded) return null;
    panel.headline(word("chance"), "yours");
    panel.say(chance.prompt, panel.lastMove());
    /** @param {string[]} moves @param {boolean} [roll] */
    const choose = (moves, roll) => () => void this.study.guarded(() => this.play(moves, roll));
    const outcomes = chance.outcomes.map(([token, caption]) => ({ caption, press: choose([token]) }));
    return [{ caption: word("random"), press: choose([], true), look: "main" }, ...outcomes];
  }

  async #hint() {
    const { start, moves, turn } = this.study;
    const known = this.reviewed?.advice();
    const hint = known ? { advice: known, moves: known.line } : await post("/api/study/hint", { json: { ...start, moves } });
    if (moves !== this.study.moves || this.judge) return;
    turn.point(hint.advice.spots, hint.moves);
    const done = () => {
      turn.point([]);
      card.clear();
      this.changed();
    };
    card.show([hint.advice.text], [{ caption: word("understood"), press: done }]);
  }

  async #playOn() {
    const { start, moves, frame } = this.study;
    if (!frame) return;
    const mine = find("#side", HTMLSelectElement).selectedIndex;
    const seats = frame.match.seats.map((_seat, seat) => (seat === mine ? "human" : find("#rival", HTMLSelectElement).value));
    leave(addressOf(await post("/api/matches", { json: { ...start, moves, seats } })));
  }
}
