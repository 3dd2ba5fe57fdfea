/** The pieces on a board. They have no identity: see `Pieces.draw`. */

import { makeSvg } from "../lib/dom.js";

/**
 * @typedef {import("./unpack.js").Piece} Piece
 * @typedef {{piece: Piece, element: SVGGElement}} Shown
 */

const EASING = "cubic-bezier(.3,0,.2,1)";

/** @param {Piece} piece */
const keyOf = (piece) => piece.join("|");
/** @param {Piece} piece */
const placeOf = ([, , x, y]) => `translate(${x}px,${y}px)`;

export class Pieces {
  /** @type {Shown[]} */
  #shown = [];
  layer = makeSvg("g");
  /** Holds the piece that is being dragged, over all else. */
  hand = makeSvg("g", { class: "hand" });

  clear() {
    this.#shown = [];
    this.layer.replaceChildren();
    this.hand.replaceChildren();
  }

  /**
   * Show these pieces. One that has vanished glides to the nearest new one of its kind, and the
   * rest fade.
   * @param {Piece[]} pieces
   * @param {number} ms
   */
  draw(pieces, ms) {
    if (!this.#shown.length) ms = 0; // a board opens with its pieces already on it
    /** @type {Map<string, Shown[]>} */
    const unused = new Map();
    for (const shown of this.#shown) {
      unused.set(keyOf(shown.piece), [...(unused.get(keyOf(shown.piece)) ?? []), shown]);
    }
    const next = pieces.map((piece) => unused.get(keyOf(piece))?.shift());
    const gone = new Set([...unused.values()].flat());
    for (const { from, to } of nearestFirst(gone, pieces, next)) {
      if (next[to] || !gone.delete(from)) continue;
      next[to] = from;
      this.#move(from, pieces[to], ms);
    }
    for (const { element } of gone) {
      if (ms) element.animate({ opacity: 0 }, ms).onfinish = () => element.remove();
      else element.remove();
    }
    this.#shown = next.map((shown, i) => shown ?? this.#add(pieces[i], ms));
    this.#stack();
  }

  /** Carry a piece to a point, in the hand, until the next `draw`. @param {Piece} piece */
  lift(piece) {
    const shown = this.#shown.findLast((each) => keyOf(each.piece) === keyOf(piece));
    if (!shown) return null;
    this.hand.append(shown.element);
    return (/** @type {number} */ x, /** @type {number} */ y) => {
      this.#move(shown, [piece[0], piece[1], x, y], 0);
    };
  }

  /** @param {Piece} piece @param {number} ms @returns {Shown} */
  #add(piece, ms) {
    const element = makeSvg("g");
    element.innerHTML = piece[1];
    element.style.transform = placeOf(piece);
    if (ms) element.animate({ opacity: [0, 1] }, ms);
    return { piece, element };
  }

  /** @param {Shown} shown @param {Piece} piece @param {number} ms */
  #move(shown, piece, ms) {
    const { element, piece: old } = shown;
    if (old[1] !== piece[1]) element.innerHTML = piece[1];
    for (const animation of element.getAnimations()) animation.cancel();
    element.style.transform = placeOf(piece);
    shown.piece = piece;
    if (ms) element.animate({ transform: [placeOf(old), placeOf(piece)] }, { duration: ms, easing: EASING });
  }

  /** Put the elements in order, moving as few as a simple walk can. */
  #stack() {
    const staying = new Set(this.#shown.map(({ element }) => /** @type {Element} */ (element)));
    let cursor = this.layer.firstElementChild;
    for (const { element } of this.#shown) {
      while (cursor && !staying.has(cursor)) cursor = cursor.nextElementSibling;
      if (cursor === element) cursor = cursor.nextElementSibling;
      else this.layer.insertBefore(element, cursor);
    }
  }
}

/**
 * Return every way to pair a vanished piece with a new one of its kind, the shortest first.
 * @param {Set<Shown>} gone @param {Piece[]} pieces @param {(Shown | undefined)[]} kept
 */
function nearestFirst(gone, pieces, kept) {
  const pairs = [];
  for (const from of gone) {
    for (const [to, [kind, , x, y]] of pieces.entries()) {
      if (kept[to] || kind !== from.piece[0]) continue;
      pairs.push({ from, to, distance: Math.hypot(x - from.piece[2], y - from.piece[3]) });
    }
  }
  return pairs.sort((one, other) => one.distance - other.distance);
}
