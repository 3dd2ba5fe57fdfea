/** A review's graph of winning chances. Seats differ in their dashes, and grades in their signs. */

import { find, makeSvg } from "../lib/dom.js";

/** @typedef {{chances: number[], grade?: string | null, seat?: number}} Point */

const [WIDTH, HEIGHT, MARGIN] = [340, 100, 9];
/** @type {Record<string, string>} */
export const SIGNS = { blunder: "??", mistake: "?", inaccuracy: "?!" };
/** @type {Record<string, string>} */
const SHAPES = { blunder: "m0-6 6 6-6 6-6-6z", mistake: "m0-5 4.5 8h-9z", inaccuracy: "m-2.5 0a2.5 2.5 0 1 0 5 0 2.5 2.5 0 1 0-5 0" };

export class Graph {
  #svg = find("#graph", SVGSVGElement);
  #drawing = makeSvg("g");
  #cursor = makeSvg("path", { class: "cursor" });

  /** @param {number} count of points in all @param {(place: number) => void} choose */
  constructor(count, choose) {
    this.step = (WIDTH - 2 * MARGIN) / Math.max(count - 1, 1);
    this.#svg.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
    this.#svg.append(makeSvg("path", { class: "even", d: `M0 ${HEIGHT / 2}H${WIDTH}` }), this.#cursor, this.#drawing);
    this.#svg.addEventListener("click", ({ clientX }) => {
      const { x, width } = this.#svg.getBoundingClientRect();
      const place = Math.round(((clientX - x) * (WIDTH / width) - MARGIN) / this.step);
      choose(Math.min(Math.max(place, 0), count - 1));
    });
  }

  /** Draw the points so far: every seat's line, or with two seats only the near one's.
   * @param {Point[]} points @param {number} near */
  draw(points, near) {
    const seats = points[0]?.chances.length > 2 ? [...points[0].chances.keys()] : [near];
    /** @param {number} place @param {number} seat */
    const at = (place, seat) => `${this.#x(place)} ${(MARGIN + (1 - points[place].chances[seat]) * (HEIGHT - 2 * MARGIN)).toFixed(1)}`;
    const paths = points.length ? seats.flatMap((seat) => {
      const d = `M${points.map((_point, place) => at(place, seat)).join("L")}`;
      const line = makeSvg("path", { class: `chance seat${seats.length > 1 ? seat % 3 : 0}`, d });
      const area = makeSvg("path", { class: "area", d: `${d}V${HEIGHT}H${MARGIN}z` });
      return seats.length > 1 ? [line] : [area, line];
    }) : [];
    const marks = points.flatMap(({ grade, seat = 0 }, place) => {
      const where = at(Math.min(place + 1, points.length - 1), seats.length > 1 ? seat : near);
      return grade ? [makeSvg("path", { class: `mark ${grade}`, d: `M${where}${SHAPES[grade]}` })] : [];
    });
    this.#drawing.replaceChildren(...paths, ...marks);
  }

  /** @param {number | null} place */
  mark(place) {
    this.#cursor.setAttribute("d", place === null ? "" : `M${this.#x(place)} 0V${HEIGHT}`);
  }

  /** @param {number} place */
  #x(place) {
    return (MARGIN + place * this.step).toFixed(1);
  }
}
