/**
 * Fits a board to its room, and zooms and pans it. A gesture only transforms the stage, which is
 * resized once at the end: resizing repaints the wood.
 */

const MOST = 5;
const GLIDE_MS = 250;
const EDGE = 40; // pixels; a spot nearer to the edge than this is partly out of view

export class Zoom {
  scale = 1;
  gliding = false;
  #x = 0;
  #y = 0;
  #painted = 1;
  #fitted = 1;
  #size = [1, 1];
  #timer = 0;
  /** What it was last told to show, until it is moved by hand. @type {import("./unpack.js").Box | null} */
  #box = null;

  /** @param {HTMLElement} room @param {HTMLElement} stage */
  constructor(room, stage) {
    this.room = room;
    this.stage = stage;
    new ResizeObserver(() => {
      const box = this.#box;
      this.fit(this.#size);
      if (box) this.to(box, false);
    }).observe(room);
  }

  /** Pixels to one of the table's units, when all of it shows. */
  get fitted() {
    return this.#fitted;
  }

  /** Show the whole of a table. @param {number[]} size */
  fit(size) {
    this.#size = size;
    this.#fitted = Math.min(this.room.clientWidth / size[0], this.room.clientHeight / size[1]);
    [this.scale, this.#box] = [1, null];
    this.#paint();
  }

  /** Return the table's point under a point of the window. @param {number} x @param {number} y */
  pointAt(x, y) {
    const room = this.room.getBoundingClientRect();
    const unit = this.#fitted * this.scale;
    return [(x - room.left - this.#x) / unit, (y - room.top - this.#y) / unit];
  }

  /** @param {number} dx @param {number} dy */
  pan(dx, dy) {
    if (dx || dy) this.#box = null;
    this.#x += dx;
    this.#y += dy;
    this.#place(0);
  }

  /** Zoom about a point of the window. @param {number} factor @param {number} x @param {number} y */
  by(factor, x, y, ms = 0) {
    const [tableX, tableY] = this.pointAt(x, y);
    const before = this.scale;
    this.#box = null;
    this.scale = Math.min(Math.max(before * factor, 1), MOST);
    this.#x -= tableX * this.#fitted * (this.scale - before);
    this.#y -= tableY * this.#fitted * (this.scale - before);
    this.#place(ms);
  }

  /** Zoom about the middle; a factor of 0 shows the whole board. @param {number} factor */
  step(factor, animated = true) {
    const { left, top, width, height } = this.room.getBoundingClientRect();
    this.by(factor, left + width / 2, top + height / 2, animated ? GLIDE_MS : 0);
  }

  /** Zoom to show a box of the table. @param {import("./unpack.js").Box} box */
  to([x, y, width, height], animated = true) {
    const { clientWidth, clientHeight } = this.room;
    this.#box = [x, y, width, height];
    const unit = Math.min(clientWidth / width, clientHeight / height);
    this.scale = Math.min(Math.max(unit / this.#fitted, 1), MOST);
    this.#x = clientWidth / 2 - (x + width / 2) * this.#fitted * this.scale;
    this.#y = clientHeight / 2 - (y + height / 2) * this.#fitted * this.scale;
    this.#place(animated ? GLIDE_MS : 0);
  }

  /** Return whether a point of the table is in view. @param {number} x @param {number} y */
  shows(x, y) {
    const [left, top] = [this.#x + x * this.#fitted * this.scale, this.#y + y * this.#fitted * this.scale];
    return this.scale === 1 || Math.min(left, top, this.room.clientWidth - left, this.room.clientHeight - top) >= EDGE;
  }

  /** Pan, if need be, so that a point of the table shows. @param {number} x @param {number} y */
  reveal(x, y) {
    const unit = this.#fitted * this.scale;
    /** @param {number} at @param {number} room */
    const shift = (at, room) => Math.min(Math.max(at, EDGE), room - EDGE) - at;
    this.pan(
      shift(this.#x + x * unit, this.room.clientWidth),
      shift(this.#y + y * unit, this.room.clientHeight),
    );
  }

  /** @param {number} ms */
  #place(ms) {
    /** Centre what fits, and leave no gap beside what does not.
     * @param {number} at @param {number} length @param {number} room */
    const within = (at, length, room) =>
      length <= room ? (room - length) / 2 : Math.min(Math.max(at, room - length), 0);
    const unit = this.#fitted * this.scale;
    this.#x = within(this.#x, this.#size[0] * unit, this.room.clientWidth);
    this.#y = within(this.#y, this.#size[1] * unit, this.room.clientHeight);
    const [x, y] = [this.#x, this.#y].map(Math.round);
    this.stage.style.transition = ms ? `transform ${ms}ms` : "none";
    this.stage.style.transform = `translate(${x}px,${y}px) scale(${this.scale / this.#painted})`;
    this.gliding = ms > 0;
    clearTimeout(this.#timer);
    if (ms || this.scale !== this.#painted) this.#timer = setTimeout(() => this.#paint(), ms || 150);
  }

  #paint() {
    this.#painted = this.scale;
    this.stage.style.width = `${this.#size[0] * this.#fitted * this.scale}px`;
    this.stage.style.height = `${this.#size[1] * this.#fitted * this.scale}px`;
    this.#place(0);
  }
}
