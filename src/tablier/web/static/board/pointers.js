/** Mouse and fingers on a board: taps, drags, pans, pinches and the wheel. */

import { spotOf } from "./spots.js";

/**
 * @typedef {object} Hands
 * @property {(spot: string | null) => void} touch  A tap; null is off every spot.
 * @property {(spot: string) => import("./unpack.js").Piece | "unknown" | null} grab  The piece that a
 *   drag takes. If that is not known yet, the drag goes on with nothing to show.
 * @property {(spot: string | null) => void} drop
 */

const DRAG_PIXELS = 8;

/** @param {import("./board.js").Board} board @param {Hands} hands */
export function listen(board, hands) {
  const { element, zoom } = board;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();
  /** @type {{x: number, y: number, spot: string | null} | null} */
  let start = null;
  /** @type {((x: number, y: number) => void) | null} */
  let carry = null;
  let gestured = false;

  /** @param {string | null} spot */
  function endDrag(spot) {
    if (!carry) return;
    carry = null;
    element.classList.remove("dragging");
    hands.drop(spot);
  }

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    if (event.isPrimary) pointers.clear();
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    gestured = pointers.size > 1;
    start = gestured ? null : { x: event.clientX, y: event.clientY, spot: spotOf(event.target) };
    endDrag(null);
  });

  // On the window, so that a drag outlives leaving the board without capturing the pointer.
  addEventListener("pointermove", ({ pointerId, clientX: x, clientY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    if (start) {
      if (Math.hypot(x - start.x, y - start.y) < DRAG_PIXELS) return;
      const piece = start.spot && hands.grab(start.spot);
      carry = piece === "unknown" ? () => {} : piece ? board.pieces.lift(piece) : null;
      gestured = Boolean(carry) || zoom.scale > 1;
      element.classList.toggle("dragging", Boolean(carry));
      start = null;
    }
    const other = [...pointers].find(([id]) => id !== pointerId)?.[1];
    if (carry) {
      const [tableX, tableY] = zoom.pointAt(x, y);
      carry(tableX, tableY);
    } else if (other) {
      const apart = Math.hypot(last.x - other.x, last.y - other.y) || 1;
      zoom.by(Math.hypot(x - other.x, y - other.y) / apart, (x + other.x) / 2, (y + other.y) / 2);
      zoom.pan((x - last.x) / 2, (y - last.y) / 2);
    } else if (!zoom.gliding) zoom.pan(x - last.x, y - last.y);
    pointers.set(pointerId, { x, y });
  });

  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    addEventListener(type, ({ pointerId, clientX, clientY }) => {
      if (!pointers.delete(pointerId)) return;
      endDrag(type === "pointerup" ? spotOf(document.elementFromPoint(clientX, clientY)) : null);
    });
  }

  // A screen reader's click comes with no pointer, so its `detail` is 0.
  element.addEventListener("click", (event) => {
    if (!(event.detail && (gestured || zoom.gliding))) hands.touch(spotOf(event.target));
  });

  element.addEventListener("wheel", (event) => {
    if (!(event.ctrlKey || board.table?.zooms || zoom.scale > 1)) return;
    event.preventDefault();
    // A trackpad scrolls in small steps, or sideways; a wheel turns in large ones.
    const scrolls = !event.ctrlKey && (event.deltaX || (!event.deltaMode && Math.abs(event.deltaY) < 50));
    if (scrolls && zoom.scale > 1) return zoom.pan(-event.deltaX, -event.deltaY);
    const turn = Math.min(Math.max(event.deltaY * (event.deltaMode ? 20 : 1), -25), 25);
    zoom.by(Math.exp(-turn / 100), event.clientX, event.clientY);
  }, { passive: false });
}
