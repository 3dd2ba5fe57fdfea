/** One tab at a time runs the app for all. Another takes over when it closes, or freezes. */

import { channel, named } from "./channels.js";

const CALL_MS = 500;
const MISSED_CALLS = 5; // after which a tab that someone is looking at takes over

export class Hosting {
  /** @type {Worker | null} */
  #worker = null;
  #missed = 0;
  #release = () => {};
  #waiting = new AbortController();
  #host = channel("host");
  #tabs = channel("tabs");

  /** @param {() => string} language @param {(trouble: string) => void} failed */
  constructor(language, failed) {
    this.language = language;
    this.failed = failed;
    // The tab answers, and not its worker, which may only be busy.
    this.#tabs.onmessage = ({ data: { kind } }) => {
      if (kind === "call" && this.#worker) this.#tabs.postMessage({ kind: "awake" });
      if (kind === "awake") this.#missed = 0;
    };
    setInterval(() => {
      if (this.#worker || document.hidden || this.#waiting.signal.aborted) return;
      if ((this.#missed += 1) > MISSED_CALLS) this.#compete(true);
      else this.#tabs.postMessage({ kind: "call" });
    }, CALL_MS);
    this.#compete(false);
  }

  stop() {
    this.#waiting.abort();
    this.#worker?.terminate();
    this.#worker = null;
    this.#release();
  }

  /** @param {boolean} steal */
  #compete(steal) {
    this.stop();
    this.#missed = 0;
    const { signal } = (this.#waiting = new AbortController());
    const lost = () => {
      if (signal.aborted) return;
      this.#compete(false);
      this.#host.postMessage({ kind: "anyone" }); // this tab may have slept through the news
    };
    navigator.locks.request(named("host"), steal ? { steal } : { signal }, () => {
      if (signal.aborted) return;
      const worker = (this.#worker = new Worker(new URL("host.js", import.meta.url), { type: "module" }));
      /** @param {string} trouble */
      const fail = (trouble) => (this.stop(), this.failed(trouble));
      worker.onmessage = ({ data }) => (data.kind === "replaced" ? lost() : fail(data.trouble));
      worker.onerror = () => fail("unloaded");
      worker.postMessage({ language: this.language() });
      return new Promise((resolve) => (this.#release = () => resolve(null)));
    }).catch(lost);
  }
}
