/** The list of a lesson's steps or of a game's puzzles: which is open, and which are done. */

import { here, readdress } from "../lib/addresses.js";
import { find, html } from "../lib/dom.js";
import { Progress } from "./progress.js";

export class Contents {
  /** @type {HTMLElement[]} */
  #items = [...html("#contents").querySelectorAll("[data-names]")].filter((item) => item instanceof HTMLElement);
  /** Every exercise's name, in order. */
  names = this.#items.flatMap(namesOf);
  current = "";

  /** @param {"lesson" | "puzzles" | "blunders"} kind @param {(name: string, item: HTMLElement) => void} open */
  constructor(kind, open) {
    const dialog = find("#contents", HTMLDialogElement);
    this.progress = new Progress(kind);
    this.open = open;
    html("#open-contents").addEventListener("click", () => dialog.showModal());
    addEventListener("hashchange", () => this.resume());
    for (const item of this.#items) {
      item.addEventListener("click", () => {
        dialog.close();
        this.go(namesOf(item)[0]);
      });
    }
  }

  /** Open the one in the address, or else where the learner left off. */
  async resume() {
    if (!this.current) await this.progress.keep();
    const { at, done } = this.progress.made;
    const wanted = [location.hash.slice(1), at ?? "", ...this.names.filter((name) => !done.includes(name))];
    this.go(wanted.find((name) => this.names.includes(name)) ?? this.names[0]);
  }

  /** @param {string} name */
  go(name) {
    this.current = name;
    readdress(`${here()}#${name}`);
    this.#keep(name, []);
    this.open(name, this.#items.find((item) => namesOf(item).includes(name)) ?? this.#items[0]);
  }

  /** Return the name so many places on, if there is one. @param {number} by */
  beside(by) {
    return this.names[this.names.indexOf(this.current) + by];
  }

  /** Note that the open one is done. @param {boolean} resumeAfter whether to resume at the next */
  finish(resumeAfter) {
    this.#keep(resumeAfter ? this.beside(1) : this.current, [this.current]);
  }

  /** @param {string | undefined} at @param {string[]} more */
  #keep(at, more) {
    void this.progress.keep({ at: at ?? this.names.find((name) => ![...this.progress.made.done, ...more].includes(name)), done: more });
    const { done } = this.progress.made;
    for (const item of this.#items) {
      html(".done", item).hidden = !namesOf(item).every((name) => done.includes(name));
      item.ariaCurrent = String(namesOf(item).includes(this.current));
    }
    const bar = find("#progress", HTMLProgressElement);
    [bar.max, bar.value] = [this.names.length, this.names.filter((name) => done.includes(name)).length];
  }
}

/** @param {HTMLElement} item */
export function namesOf(item) {
  return item.dataset.names?.split(" ") ?? [];
}
