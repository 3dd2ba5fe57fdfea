/** Draws tables and pictures. It knows no rule and handles no input. */

import { make, makeSvg } from "../lib/dom.js";
import { Pieces } from "./pieces.js";
import { Zoom } from "./zoom.js";

/**
 * @typedef {import("./unpack.js").Table} Table
 * @typedef {import("./unpack.js").Picture} Picture
 */

const SMALLEST_TARGET = 34; // pixels between spots; under this, the board zooms to a scene's focus
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Board {
  /** @type {Table | null} */
  table = null;
  #wood = makeSvg("svg", { class: "table", "aria-hidden": "true" });
  #things = makeSvg("svg", { class: "things", "aria-hidden": "true" });
  #shades = makeSvg("g");
  #marks = makeSvg("g");
  #pointed = makeSvg("g", { class: "pointed" });
  #drawn = { shades: "", marks: "", focus: "" };
  #spacing = Infinity;
  spots = makeSvg("svg", { class: "spots" });
  pieces = new Pieces();

  /** @param {HTMLElement} element */
  constructor(element) {
    const stage = make("div", "", "stage");
    this.#things.append(this.#shades, this.pieces.layer, this.#marks, this.#pointed, this.pieces.hand);
    stage.append(this.#wood, this.#things, this.spots);
    element.append(stage);
    this.element = element;
    this.zoom = new Zoom(element, stage);
  }

  /** @param {Table} table */
  lay(table) {
    const resized = String(table.size) !== String(this.table?.size);
    // Repainting the wood is slow, and a new look at a match often brings the same table.
    if (table.art !== this.table?.art || table.defs !== this.table.defs) {
      this.#wood.innerHTML = `<defs>${table.defs}</defs>${table.art}`;
    }
    this.table = table;
    this.#spacing = spacing(table.spots);
    if (stillness.matches) this.#wood.pauseAnimations();
    if (!resized) return;
    for (const svg of [this.#wood, this.#things, this.spots]) {
      svg.setAttribute("viewBox", `0 0 ${table.size.join(" ")}`);
    }
    this.clear();
    this.zoom.fit(table.size);
  }

  /** Take everything off the table. */
  clear() {
    this.pieces.clear();
    this.point([]);
    this.#shades.innerHTML = this.#marks.innerHTML = "";
    this.#drawn = { shades: "", marks: "", focus: "" };
  }

  /** Outline some spots, as a teacher would point at them. @param {string[]} names */
  point(names) {
    const spots = [...new Set(names)].flatMap((wanted) => this.table?.spots.filter(([name]) => name === wanted) ?? []);
    const rings = spots.flatMap(([name, d]) => [makeSvg("path", { d }), makeSvg("path", { d, "data-pointed": name })]);
    this.#pointed.replaceChildren(...rings);
    if (spots.some(([, , x, y]) => !this.zoom.shows(x, y))) this.zoom.step(0, !stillness.matches);
  }

  /** @param {Picture} picture @param {number} ms how long pieces may glide */
  draw({ pieces, shades, marks, focus }, ms) {
    const animated = ms > 0 && !stillness.matches;
    this.pieces.draw(pieces, animated ? ms : 0);
    if (shades !== this.#drawn.shades) this.#shades.innerHTML = shades;
    if (marks !== this.#drawn.marks) this.#marks.innerHTML = marks;
    const cramped = this.table?.zooms && this.#spacing * this.zoom.fitted < SMALLEST_TARGET;
    if (cramped && String(focus ?? "") !== this.#drawn.focus) {
      if (focus) this.zoom.to(focus, animated);
      else this.zoom.step(0, animated);
    }
    this.#drawn = { shades, marks, focus: String(focus ?? "") };
  }
}

/** Return the distance between the two nearest spots. @param {import("./unpack.js").Spot[]} spots */
function spacing(spots) {
  let least = Infinity;
  for (const [i, [, , x, y]] of spots.entries()) {
    for (const other of spots.slice(0, i)) least = Math.min(least, Math.hypot(x - other[2], y - other[3]));
  }
  return least;
}
