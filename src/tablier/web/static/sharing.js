/** The dialog with a match's links: for friends, for spectators, and for one's own seat. */

import { request, trying } from "./api.js";
import { find, html, word } from "./dom.js";
import { showLink } from "./links.js";
import { showPhones } from "./phones.js";
import { recall, remember } from "./storage.js";

export class Sharing {
  #dialog = find("#sharing", HTMLDialogElement);
  #choice = find("#link-for", HTMLSelectElement);
  /** @type {string[]} */
  #titles = [];
  #vacant = "";

  /** @param {string} path @param {() => string | null} key */
  constructor(path, key) {
    this.path = path;
    this.key = key;
    html("#share").addEventListener("click", () => this.open());
  }

  /** Open by itself for a new match that awaits friends, and close once they have all come.
   * @param {import("./company.js").News} news @param {import("./wire.js").Frame | null} frame */
  heard({ vacant, present }, frame) {
    const [before, once] = [this.#vacant, `invited:${this.path}`];
    this.#titles = frame?.match.seats.map(({ title }) => title) ?? this.#titles;
    this.#vacant = String(vacant);
    html("#share").hidden = !this.key();
    if (this.#dialog.open && before !== this.#vacant) return vacant.length ? this.#fill() : this.#dialog.close();
    if (!vacant.length || !this.key() || present.length > 1 || frame?.result || recall("sessionStorage", once)) return;
    if (document.querySelector("dialog[open]")) return;
    remember("sessionStorage", once, true);
    return this.open();
  }

  async open() {
    await this.#fill();
    this.#dialog.showModal();
  }

  #fill() {
    html("#sharing-problem").textContent = "";
    return trying(async () => {
      const found = await (await request("GET", `${this.path}/links`, { key: this.key() })).json();
      /** @type {[number, import("./links.js").Link][]} */
      const seats = found.seats;
      const links = [
        [word("table"), word("forPlayers"), seats.length > 1 && found.table],
        ...seats.map(([seat, link]) => [word("seat", { seat: this.#titles[seat] }), word("forPlayers"), link]),
        [word("watch"), word("forWatch"), found.spectators],
        [word("own"), word("forOwn"), found.own],
      ].filter(([, , link]) => link);
      this.#choice.replaceChildren(...links.map(([title]) => new Option(title)));
      this.#choice.onchange = () => {
        const [, meaning, link] = links[this.#choice.selectedIndex];
        html("#link-meaning").textContent = meaning;
        showLink(html("#link"), link);
      };
      this.#choice.dispatchEvent(new Event("change"));
      // A code for an address that no phone can reach would only mislead.
      html("#link .qr").hidden = !found.reachable;
      showPhones(found.phones, () => this.#fill());
    }, (sentence) => (html("#sharing-problem").textContent = sentence));
  }
}
