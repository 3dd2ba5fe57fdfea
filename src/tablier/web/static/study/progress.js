/** How far the learner has come in a course. The server keeps it too, as a browser may forget. */

import { post, trying } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{at: string | null, done: string[], best: number, now: number}} Made */

export class Progress {
  #sent = Promise.resolve();
  /** @type {Made} */
  made = { at: null, done: [], best: 0, now: 0 };

  /** @param {"lesson" | "puzzles" | "blunders" | "drill"} kind */
  constructor(kind) {
    const { game } = html("#match").dataset;
    this.key = `${kind}:${game}`;
    this.path = `/api/browser/progress/${game}/${kind}`;
    const saved = recall("localStorage", this.key) ?? {};
    this.#join({ ...saved, at: saved.at ?? null, now: saved.now ?? 0 });
  }

  /** Note what has changed. Resolves once the server's knowledge has been added. @param {Partial<Made>} change */
  keep(change = {}) {
    const { done, best } = recall("localStorage", this.key) ?? {}; // another tab's
    this.#join({ done, best });
    this.#join(change);
    return (this.#sent = this.#sent.then(() => trying(async () => {
      const kept = await post(this.path, { json: this.made, unasked: true });
      this.#join({ ...kept, at: this.made.at ?? kept.at });
    }, () => {})));
  }

  /** @param {Partial<Made>} more */
  #join({ done, best, ...rest }) {
    const all = new Set([...this.made.done, ...(Array.isArray(done) ? done : [])]);
    this.made = { ...this.made, ...rest, done: [...all], best: Math.max(this.made.best, Number(best) || 0) };
    remember("localStorage", this.key, { ...this.made, version: 1 });
  }
}
