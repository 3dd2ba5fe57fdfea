/** Plays the beats of a story, one after another. */

/** @typedef {import("./unpack.js").Picture} Picture */

const GLIDE_MS = 220;

export class Teller {
  #told = 0;
  #wake = () => {};

  /**
   * Show each beat for its length times `pace`. Resolves at the end, or as soon as it is skipped.
   * @param {Picture[]} beats
   * @param {number} pace
   * @param {(beat: Picture, glideMs: number) => void} show
   */
  async tell(beats, pace, show) {
    const mine = ++this.#told;
    for (const beat of beats) {
      // A hidden tab's timers crawl, and nobody is watching.
      if (mine !== this.#told || !pace || document.hidden) return;
      show(beat, Math.min(beat.ms, GLIDE_MS) * pace);
      await new Promise((resolve) => {
        this.#wake = () => resolve(null);
        setTimeout(resolve, beat.ms * pace);
      });
    }
  }

  skip() {
    this.#told += 1;
    this.#wake();
  }
}
