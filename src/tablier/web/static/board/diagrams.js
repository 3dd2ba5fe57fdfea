/** Plays through the diagrams of a rule page. */

import { get, trying } from "../lib/api.js";
import { Board } from "./board.js";
import { html, make } from "../lib/dom.js";
import { Teller } from "./story.js";
import { unpackPicture } from "./unpack.js";

/** @typedef {{story: any[], rest: any, told: string}} Step */

/** @param {HTMLElement} figure */
function enliven(figure) {
  const next = html("[data-do=next]", figure);
  const told = html(".told", figure);
  const teller = new Teller();
  let at = 0;
  /** @type {Promise<{board: Board, steps: Step[], pools: any}> | null} */
  let loading = null;

  async function load() {
    const pools = await get(figure.dataset.steps ?? "");
    const element = make("div", "", "board");
    html(".frame", figure).prepend(element);
    const board = new Board(element);
    board.lay(pools.table);
    board.draw(unpackPicture(pools.steps[0].rest, pools), 0);
    return { board, steps: pools.steps, pools };
  }

  /** @param {number} by */
  async function step(by) {
    const { board, steps, pools } = await (loading ??= load());
    const here = (at = Math.max(at + by, 0) % steps.length);
    const { story, rest, told: sentence } = steps[here];
    next.textContent = (here + 1 < steps.length ? next.dataset.next : next.dataset.again) ?? "";
    teller.skip();
    const beats = by > 0 ? story.map((/** @type {unknown} */ beat) => unpackPicture(beat, pools)) : [];
    await teller.tell(beats, 1, (beat, ms) => {
      board.draw(beat, ms);
      if (beat.say) told.textContent = beat.say;
    });
    if (here !== at) return;
    board.draw(unpackPicture(rest, pools), 220);
    told.textContent = here ? sentence : "";
  }

  /** @param {string} sentence */
  const fail = (sentence) => {
    loading = null;
    told.textContent = sentence;
  };
  next.addEventListener("click", () => trying(() => step(1), fail));
  html("[data-do=back]", figure).addEventListener("click", () => trying(() => step(-1), fail));
}

/** @param {ParentNode} page */
export function enlivenDiagrams(page) {
  for (const figure of page.querySelectorAll("figure")) {
    if (figure.dataset.steps) enliven(figure);
  }
}
