/**
 * People who share a screen but not their cards. A hand shows only after a press on the curtain's
 * button, and only for that turn; the rest of the time the screen is a spectator's.
 *
 * The curtain is no modal dialog, which Escape and Android's Back could close.
 */

import { filled, find, html, make } from "../lib/dom.js";
import { forgetSaid } from "../play/panel.js";
import { hold } from "../lib/presses.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {import("../board/unpack.js").Frame} Frame */

const FALL_MS = 500; // a moment to see the move land
const STILL_MS = 1000; // for which the button ignores taps that were meant for the board
const MOST_RECALLED = 6;

export class Curtain {
  /** Whose hand shows. @type {number | null} */
  holder = null;
  /** The ply at which they asked for it. */
  lifted = 0;
  #element = find("#curtain", HTMLDialogElement);
  #button = html("button", this.#element);
  #timer = 0;
  /** @type {{seat: number, ply: number} | null} */
  #next = null;
  #watched = false;

  /**
   * @param {import("../play/turn.js").Turn} turn @param {import("./seats.js").Seats} seats
   * @param {{look: () => void, forget: () => void}} page
   */
  constructor(turn, seats, page) {
    this.turn = turn;
    this.seats = seats;
    this.page = page;
    /** The ply that each holder, or else this screen, last saw. @type {Record<string, number | undefined>} */
    this.seen = recall("sessionStorage", `seen:${seats.path}`) ?? {};
    this.#button.addEventListener("click", () => this.#lift());
    // A page that is kept for the back button comes back as it was left.
    addEventListener("pagehide", () => this.cover());
    addEventListener("pageshow", ({ persisted }) => persisted && this.cover());
  }

  /** Whether this screen is passed from hand to hand. */
  get needed() {
    return html("#match").dataset.hidden === "1" && this.seats.own.length > 1;
  }

  /** Return the ply from which the story is to be told. */
  since() {
    return this.needed && this.holder === null ? null : this.seen[String(this.holder)];
  }

  /** Note a frame as it arrives. @param {Frame} frame */
  heard({ covered, match, log }) {
    if (!covered) this.seen[String(this.holder)] = match.ply;
    else {
      // What came before the next deal has been shown to all, and the curtain repeats its words.
      const together = covered.chance && covered.ply > this.lifted;
      for (const seat of together ? this.seats.own : [this.holder]) this.seen[String(seat)] = covered.ply;
      const lines = together ? log.filter(({ ply }) => ply >= covered.ply).flatMap((entry) => entry.lines) : [];
      html("#recalled").replaceChildren(...lines.slice(0, MOST_RECALLED).map((line) => make("p", line)));
      [this.holder, this.#watched] = [null, true];
      this.page.forget();
      forgetSaid();
    }
    if (this.seats.own.length) remember("sessionStorage", `seen:${this.seats.path}`, this.seen);
  }

  /**
   * Fall, or stay away, as the match now stands.
   * @param {number[]} asked the seats here that must answer something before play goes on
   */
  update(asked) {
    const { frame, latest } = this.turn;
    if (!this.needed) return this.#show(false);
    if (this.holder !== null) return asked.some((seat) => seat !== this.holder) ? this.cover() : undefined;
    if (!frame || frame !== latest) return;
    const { player, ply, seats } = frame.match;
    clearTimeout(this.#timer);
    if (asked.length || !this.seats.own.includes(player)) {
      html("#board").ariaBusy = "false";
      return this.#show(false);
    }
    const heading = html("#curtain-heading");
    heading.textContent = filled(heading.dataset.text, seats[player].name || seats[player].title);
    this.#next = { seat: player, ply };
    html("#board").ariaBusy = "true";
    this.#timer = setTimeout(() => this.turn.latest === frame && this.#show(true), this.#watched ? FALL_MS : 0);
  }

  /** Take a hand off the screen at once. */
  cover() {
    if (!this.needed || this.holder === null) return;
    [this.holder, this.#watched] = [null, false];
    this.turn.forget();
    this.page.forget();
    this.page.look();
  }

  /** @param {boolean} fallen */
  #show(fallen) {
    if (fallen === this.#element.open) return;
    html("#match").toggleAttribute("inert", fallen);
    if (!fallen) return this.#element.close();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    html("details", this.#element).removeAttribute("open");
    void hold(this.#button, new Promise((resolve) => setTimeout(resolve, STILL_MS)));
    this.#element.show();
  }

  #lift() {
    if (!this.#next) return;
    [this.holder, this.lifted, this.#watched] = [this.#next.seat, this.#next.ply, false];
    clearTimeout(this.#timer);
    html("#recalled").replaceChildren();
    this.turn.forget();
    this.#show(false);
    this.page.look();
  }
}
