/** Looking back at a live match's earlier moves. The server draws each as this screen saw it. */

import { Teller } from "../board/story.js";
import { unpackPicture, unpackScene } from "../board/unpack.js";
import { post, trying } from "../lib/api.js";
import { html, make, valuesOf, word } from "../lib/dom.js";
import { relax, showSheet } from "../play/card.js";
import { isTall } from "../play/controls.js";
import * as log from "../play/log.js";
import * as panel from "../play/panel.js";
import { pace } from "../play/settings.js";
import { wireStepper } from "../play/stepper.js";

export class Past {
  /** Which of the listed moves shows. @type {number | null} */
  #place = null;
  #serial = 0;
  #teller = new Teller();

  /** @param {import("../play/turn.js").Turn} turn @param {string} path
   * @param {() => string | null} key of the seat whose cards the screen may show just now */
  constructor(turn, path, key) {
    this.turn = turn;
    this.path = path;
    this.key = key;
    wireStepper((way) => this.#step(way));
    log.leadTo((ply) => this.#show(log.steps().findIndex((step) => step.ply === ply)));
    this.update();
    html("#to-present").addEventListener("click", () => turn.reclaim());
    for (const id of ["#hint", "#threats", "#take-back", "#start-typing"]) {
      html(id).addEventListener("click", () => turn.reclaim(), true);
    }
  }

  /** Enable the steps that lead somewhere. */
  update() {
    const stuck = [this.#place === 0 || !log.steps().length, this.#place === null];
    for (const [order, button] of html("#stepper").querySelectorAll("button").entries()) button.disabled = stuck[order >> 1];
  }

  /** @param {string} way */
  #step(way) {
    const count = log.steps().length;
    const from = this.#place ?? count;
    const to = { first: 0, back: from - 1, forward: from + 1 }[way] ?? count;
    if (to >= count) this.turn.reclaim();
    else if (to >= 0 && !html("#match").inert) void this.#show(to);
  }

  /** @param {number} place */
  async #show(place) {
    const [steps, serial, { turn }] = [log.steps(), ++this.#serial, this];
    const { ply, lines } = steps[place];
    this.#teller.skip();
    turn.lend(() => this.#leave());
    this.#mark(place, ply);
    showSheet(null);
    html("#past-heading").textContent = word("lookingBack", { number: place + 1, count: steps.length });
    html("#past-words").replaceChildren(...lines.map((line) => make("p", line)));
    html("#past").ariaBusy = "true";
    const json = { ply, since: steps[place - 1]?.ply ?? 0, tall: isTall(), settings: valuesOf(html("#match").dataset.game ?? "") };
    await trying(async () => {
      const frame = await post(`${this.path}/past`, { key: this.key(), json });
      if (serial !== this.#serial) return;
      const [beats, rest] = [frame.story.map((/** @type {unknown} */ beat) => unpackPicture(beat, frame)), unpackScene(frame, 0)];
      await this.#teller.tell(beats, pace(), (beat, ms) => turn.board.draw(beat, ms));
      if (serial !== this.#serial) return;
      turn.board.draw(beats.findLast((/** @type {{waits: boolean}} */ beat) => beat.waits) ?? rest, 0);
      turn.spots.update(rest.labels, {});
      panel.showNotes(rest);
    }, (sentence) => serial === this.#serial && html("#past-words").append(make("p", sentence, "problem")));
    if (serial === this.#serial) html("#past").ariaBusy = "false";
  }

  #leave() {
    const focused = html("#past").contains(document.activeElement);
    this.#serial += 1;
    this.#teller.skip();
    this.#mark(null, null);
    html("#past-words").replaceChildren();
    html("#past").ariaBusy = "false";
    relax();
    if (focused) this.turn.spots.focus();
  }

  /** @param {number | null} place @param {number | null} ply */
  #mark(place, ply) {
    this.#place = place;
    html("#match").classList.toggle("looking-back", place !== null);
    html("#past").hidden = place === null;
    log.mark(ply);
    this.update();
  }
}
