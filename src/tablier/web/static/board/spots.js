/** A board's spots as buttons, for the keyboard and the screen reader. They share one tab stop. */

import { makeSvg } from "../lib/dom.js";

/** @typedef {{path: SVGPathElement, x: number, y: number}} Button */

/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export class Spots {
  /** @type {Map<string, Button>} */
  #buttons = new Map();
  /** @type {string[]} */
  #shown = [];
  /** @type {string[]} */
  #live = [];
  #current = "";
  #laid = "";

  /** @param {import("./board.js").Board} board @param {(spot: string) => void} touch */
  constructor(board, touch) {
    this.board = board;
    board.spots.addEventListener("keydown", (event) => {
      const arrow = ARROWS[event.key];
      if (event.altKey || event.ctrlKey || event.metaKey) return;
      if (arrow) this.#focus(this.#toward(arrow));
      else if (event.key.toLowerCase() === "n") this.#focus(this.#nextLive());
      else if (event.key === "Enter" || event.key === " ") touch(this.#current);
      else return;
      event.preventDefault();
    });
    // Not on the SVG, which a listener for focus would make a tab stop of its own.
    board.element.addEventListener("focusin", ({ target }) => this.#makeCurrent(spotOf(target) ?? ""));
  }

  /** @param {import("./unpack.js").Spot[]} spots */
  lay(spots) {
    if (String(spots) === this.#laid) return;
    this.#laid = String(spots);
    const focused = this.#hasFocus();
    this.#buttons.clear();
    for (const [name, outline, x, y] of spots) {
      const path = makeSvg("path", { d: outline, role: "button", tabindex: "-1", "data-spot": name });
      this.#buttons.set(name, { path, x, y });
    }
    this.board.spots.replaceChildren(...[...this.#buttons.values()].map(({ path }) => path));
    if (focused) this.focus();
  }

  /** @param {Record<string, string>} labels @param {Record<string, unknown>} touches
   * @param {{sure: string[], unsure: string[]}} playable those of the touches that lead to a move,
   * or may: N stops at both, and only the first are called available */
  update(labels, touches, { sure, unsure } = { sure: [], unsure: [] }) {
    const focused = this.#hasFocus();
    this.#shown = [...this.#buttons.keys()].filter((name) => labels[name]);
    this.#live = this.#shown.filter((name) => sure.includes(name) || unsure.includes(name));
    for (const [name, { path }] of this.#buttons) {
      path.style.display = labels[name] ? "" : "none";
      path.setAttribute("aria-label", labels[name] ?? "");
      path.classList.toggle("live", name in touches);
      path.setAttribute("aria-description", (sure.includes(name) && this.board.element.dataset.available) || "");
    }
    if (this.#shown.includes(this.#current)) return this.#makeCurrent(this.#current);
    this.#makeCurrent(this.#live[0] ?? this.#shown[0] ?? "");
    if (focused) this.focus();
  }

  focus() {
    this.#focus(this.#current);
  }

  #hasFocus() {
    return this.board.spots.contains(document.activeElement);
  }

  /** @param {string} name */
  #makeCurrent(name) {
    this.#buttons.get(this.#current)?.path.setAttribute("tabindex", "-1");
    this.#buttons.get(name)?.path.setAttribute("tabindex", "0");
    this.#current = name;
  }

  /** @param {string} name */
  #focus(name) {
    const button = this.#buttons.get(name);
    if (!button) return;
    button.path.focus({ preventScroll: true });
    if (this.board.zoom.scale > 1) this.board.zoom.reveal(button.x, button.y);
  }

  #nextLive() {
    return this.#live[(this.#live.indexOf(this.#current) + 1) % this.#live.length] ?? this.#current;
  }

  /** Return the nearest spot that way, preferring one straight ahead. @param {number[]} arrow */
  #toward([dx, dy]) {
    const from = this.#buttons.get(this.#current);
    let [best, least] = [this.#current, Infinity];
    for (const name of from ? this.#shown : []) {
      const to = /** @type {Button} */ (this.#buttons.get(name));
      const [x, y] = [to.x - (from?.x ?? 0), to.y - (from?.y ?? 0)];
      const [ahead, aside] = [x * dx + y * dy, Math.abs(x * dy - y * dx)];
      const cost = ahead + 1.5 * aside;
      if (ahead > 1 && ahead > aside / 8 && cost < least) [best, least] = [name, cost];
    }
    return best;
  }
}

/** Return the name of the spot that an element is, if it is one. @param {EventTarget | null} target */
export const spotOf = (target) => (target instanceof SVGPathElement && target.dataset.spot) || null;
