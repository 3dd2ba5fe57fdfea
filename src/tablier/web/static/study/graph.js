/** A review's graph of winning chances. Seats differ in their dashes, and grades in their signs. */

import { find, makeSvg } from "../lib/dom.js";

/** @typedef {{chances: number[], grade?: string | null, seat?: number}} Point */

const MARGIN = 8;
/** @type {Record<string, string>} */
export const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!" };
/** @type {Record<string, string>} */
const SHAPES = { blunder: "m0-6 6 6-6 6-6-6z", mistake: "m0-5 4.5 8h-9z", inaccuracy: "m-2.5 0a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0" };

export class Graph {
  #svg = find("#graph", SVGSVGElement);
  #drawing = makeSvg("g");
  #cursor = makeSvg("path", { class: "cursor" });
  /** What it shows, to draw again at another size. @type {{points: Point[], near: number, place: number}} */
  #shown = { points: [], near: 0, place: 0 };

  /** @param {number} count of points in all @param {(place: number) => void} choose */
  constructor(count, choose) {
    this.count = count;
    this.#svg.append(makeSvg("line", { class: "even", x2: "100%", y1: "50%", y2: "50%" }), this.#cursor, this.#drawing);
    addEventListener("resize", () => {
      this.draw(this.#shown.points, this.#shown.near);
      this.mark(this.#shown.place);
    });
    this.#svg.addEventListener("click", ({ clientX }) => {
      const place = Math.round((clientX - this.#svg.getBoundingClientRect().x - MARGIN) / this.#step);
      choose(Math.min(Math.max(place, 0), count - 1));
    });
  }

  get #step() {
    return (this.#svg.clientWidth - 2 * MARGIN) / Math.max(this.count - 1, 1);
  }

  /** Draw the points so far: every seat's line, or with two seats only the near one's.
   * @param {Point[]} points @param {number} near */
  draw(points, near) {
    Object.assign(this.#shown, { points, near });
    const [height, step] = [this.#svg.clientHeight, this.#step];
    const seats = points[0]?.chances.length > 2 ? [...points[0].chances.keys()] : [near];
    /** @param {number} place @param {number} seat */
    const at = (place, seat) => `${(MARGIN + place * step).toFixed(1)} ${(MARGIN + (1 - points[place].chances[seat]) * (height - 2 * MARGIN)).toFixed(1)}`;
    const paths = points.length ? seats.flatMap((seat) => {
      const d = `M${points.map((_point, place) => at(place, seat)).join("L")}`;
      const line = makeSvg("path", { class: `chance seat${seats.length > 1 ? seat % 3 : 0}`, d });
      const area = makeSvg("path", { class: "area", d: `${d}V${height}H${MARGIN}z` });
      return seats.length > 1 ? [line] : [area, line];
    }) : [];
    const marks = points.flatMap(({ grade, seat = 0 }, place) => {
      const where = at(Math.min(place + 1, points.length - 1), seats.length > 1 ? seat : near);
      return grade ? [makeSvg("path", { class: `mark ${grade}`, d: `M${where}${SHAPES[grade]}` })] : [];
    });
    this.#drawing.replaceChildren(...paths, ...marks);
  }

  /** @param {number} place */
  mark(place) {
    this.#shown.place = place;
    this.#cursor.setAttribute("d", `M${(MARGIN + place * this.#step).toFixed(1)} 0V${this.#svg.clientHeight}`);
  }
}
