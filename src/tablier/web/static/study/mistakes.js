/** Trying one's own mistakes again, one after another. */

import { post } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { word } from "../lib/dom.js";

/** @typedef {import("./review-tables.js").Verdict} Verdict */

export class Retry {
  /** @type {Verdict[]} */
  #mistakes = [];

  /** @param {import("./explorer.js").Explorer} explorer @param {import("./explorer.js").Line} game */
  constructor(explorer, game) {
    this.explorer = explorer;
    this.study = explorer.study;
    this.game = game;
  }

  /** @param {Verdict[]} mistakes */
  begin(mistakes) {
    this.#mistakes = mistakes;
    return this.#ask(0);
  }

  /** Give the board back to the review. */
  end() {
    this.explorer.setJudge(null);
    Object.assign(this.study.view, { all_seeing: true, acts: true });
  }

  /** @param {string} caption @param {() => Promise<unknown>} task */
  #choice(caption, task, look = "") {
    return { caption: word(caption), press: () => void this.study.guarded(task), look };
  }

  /** @param {number} place */
  async #ask(place) {
    const [{ explorer, study }, mistake, count] = [this, this.#mistakes[place], this.#mistakes.length];
    const question = word("retry", { number: place + 1, count, move: mistake.name });
    const stop = () => {
      this.end();
      explorer.line = this.game;
      return explorer.go(mistake.ply + 1);
    };
    const leave = this.#choice("stop", stop, "plain");
    const onward = place + 1 < count ? [this.#choice("next", () => this.#ask(place + 1), "main"), leave] : [this.#choice("finish", stop, "main")];
    const tell = async () => {
      study.turn.point(mistake.remedy.spots, mistake.remedy.line);
      card.show([mistake.remedy.text], onward);
    };
    /** @param {string[]} tried */
    const judge = async (tried) => {
      const moves = study.moves;
      const same = [mistake.move, mistake.best].indexOf(tried[0]);
      const known = same === 0 ? mistake : same === 1 && tried.length === 1 && { grade: null };
      const verdict = known || (await post("/api/study/verdict", { json: { ...study.start, moves, tried } }));
      if (explorer.judge !== judge) return;
      // A wrong try stays on the board, as its reason speaks of that position.
      if (verdict.grade) {
        card.show([{ text: verdict.heading, mood: "wrong" }, verdict.preview], [this.#choice("again", () => this.#ask(place), "main"), leave]);
      } else {
        const playOn = this.#choice("playOn", async () => explorer.offerMatch());
        card.show([{ text: word("right"), mood: "right" }], [onward[0], playOn, ...onward.slice(1)]);
      }
      card.focus();
      study.view.acts = false;
      await study.show([...moves, ...tried], { since: moves.length });
    };
    explorer.setJudge(judge);
    Object.assign(study.view, { seat: mistake.seat, all_seeing: false, acts: true });
    explorer.line = this.game;
    card.show([question], [this.#choice("show", tell), leave]);
    await explorer.go(mistake.ply);
  }
}
