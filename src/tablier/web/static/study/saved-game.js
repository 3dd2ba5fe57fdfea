/** A game on the analysis board, as the server keeps it. Saving a line never takes another away. */

import { get, patiently, post, Refusal } from "../lib/api.js";
import { sharedLength } from "./line-board.js";

/** @typedef {import("./line-board.js").Start} Start */

export class SavedGame {
  /** It has none until there is something to keep. @type {string | null} */
  id = null;
  /** The game first. @type {string[][]} */
  lines = [];
  /** @type {string | null} */
  #owner = null;
  /** @type {Promise<unknown>} */
  #saving = Promise.resolve();

  /** @param {Start} start */
  constructor(start) {
    this.start = start;
  }

  /** Throws a Refusal. @param {string} id */
  static async open(id) {
    const { start, lines } = await patiently(() => get(`/api/study/boards/${encodeURIComponent(id)}`));
    const game = Object.assign(new SavedGame(start), { id, lines });
    game.#owner = (await patiently(() => post(`/api/matches/${id}/keys`))).owner;
    return game;
  }

  /** Resolves once this line, and those before it, are on disk. Throws a Refusal. @param {string[]} moves */
  save(moves) {
    const saved = this.#saving.then(() => patiently(() => this.#send(moves)));
    this.#saving = saved.catch(() => null);
    return saved;
  }

  /** @param {string[]} moves */
  async #send(moves) {
    const known = this.lines.some((line) => sharedLength(line, moves) === moves.length);
    if (known || !(moves.length || this.start.position)) return;
    const contents = { key: this.#owner, json: { ...this.start, moves }, unasked: true };
    try {
      if (this.#owner) return void (this.lines = (await post(`/api/study/boards/${this.id}`, contents)).lines);
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "no-match")) throw error;
    }
    // It is new, or someone else's, or has been deleted meanwhile.
    ({ id: this.id, lines: this.lines, owner: this.#owner } = await post("/api/study/boards", { ...contents, key: null }));
  }
}
