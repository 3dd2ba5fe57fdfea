/** A board with no match behind it. The page keeps the moves, and the server draws them. */

import { post, Refusal } from "../lib/api.js";
import { html, valuesOf } from "../lib/dom.js";
import { isTall, refuse, wireTable } from "../play/controls.js";
import { Turn } from "../play/turn.js";

/**
 * @typedef {{game: string, options?: object, position?: string | null}} Start
 * @typedef {{seat: number, every_seat?: boolean, all_seeing?: boolean, acts?: boolean}} View
 * @typedef {import("../board/unpack.js").Frame & {moves: string[], movers: number[],
 *   chance: {prompt: string, outcomes: [string, string][]} | null}} Frame
 * @typedef {object} Page
 * @property {(moves: string[]) => Promise<void>} moved  Show what follows, or throw a Refusal.
 * @property {(code: string, sentence: string) => boolean} [refused]  Whether it has dealt with it.
 * @property {(frame: Frame) => import("../play/panel.js").Choice[] | null} [buttons]
 * @property {(frame: Frame) => void} [arrived]  A frame has come, and its story begins.
 * @property {() => boolean} patient
 */

/** @param {string[]} one @param {string[]} other */
export function sharedLength(one, other) {
  let count = 0;
  while (count < one.length && one[count] === other[count]) count += 1;
  return count;
}

export class Study {
  /** @type {Start} */
  start = { game: html("#match").dataset.game ?? "" };
  /** @type {View} */
  view = { seat: 0 };
  /** The moves of the latest frame. @type {string[]} */
  moves = [];
  /** @type {Frame | null} */
  frame = null;
  /** Settles once the latest request has been answered, or refused. @type {Promise<unknown>} */
  asked = Promise.resolve();
  #logged = "";
  #serial = 0;
  /** @type {(() => void)[]} */
  #waiting = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.turn = new Turn({
      send: (_frame, moves) => this.guarded(() => page.moved(moves)),
      attempt: (draft, spot) => void this.guarded(() => this.#attempt(draft, spot)),
      buttons: (frame) => page.buttons?.(/** @type {Frame} */ (frame)) ?? null,
      settled: () => this.#waiting.splice(0).forEach((resolve) => resolve()),
      patient: page.patient,
    });
    wireTable(this.turn, () => void (this.frame && this.guarded(() => this.show(this.moves))));
  }

  /**
   * Show the position after some moves, telling the story of those after `since`. Resolves once it
   * has been told: to false, if something else has been asked for meanwhile. Throws a Refusal.
   * @param {string[]} moves
   * @param {{since?: number, roll?: boolean, start?: Start}} how
   */
  async show(moves, { since, roll, start = this.start } = {}) {
    const serial = ++this.#serial;
    const logged = JSON.stringify([start, this.view.all_seeing || this.view.seat]);
    const kept = logged === this.#logged ? sharedLength(this.moves, moves) : 0;
    const asking = post("/api/study/frame", { json: { ...this.#sight(), ...start, moves, since, roll, kept } });
    if (String(moves) !== String(this.moves)) this.turn.outdate(asking);
    this.asked = asking.catch(() => null);
    const frame = await asking;
    if (serial !== this.#serial) return false;
    Object.assign(this, { start, frame, moves: frame.moves });
    this.#logged = logged;
    this.page.arrived?.(frame);
    this.turn.skip();
    await new Promise((resolve) => {
      this.#waiting.push(() => resolve(null));
      this.turn.receive(frame);
    });
    return serial === this.#serial;
  }

  /** Run a task. Resolves to whether it went through; a refusal is shown. @param {() => Promise<unknown>} task */
  async guarded(task) {
    try {
      await task();
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.page.refused?.(error.code, error.message)) refuse(error.message);
      return false;
    }
  }

  #sight() {
    return { ...this.view, tall: isTall(), settings: valuesOf(this.start.game) };
  }

  /** @param {string} draft @param {string} spot */
  async #attempt(draft, spot) {
    const json = { ...this.#sight(), ...this.start, moves: this.moves, draft, spot };
    const why = await post("/api/study/attempt", { json });
    if (why) throw new Refusal(why.code, why.message);
  }
}
