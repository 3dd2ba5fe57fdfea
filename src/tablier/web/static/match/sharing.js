/** The dialog with a match's links: for friends, for spectators, and for one's own seat. */

import { request, trying } from "../lib/api.js";
import { find, html, word } from "../lib/dom.js";
import { showLink } from "./link-box.js";
import { showPhones } from "./phones.js";
import { recall, remember } from "../lib/storage.js";

export class Sharing {
  #dialog = find("#sharing", HTMLDialogElement);
  #choice = find("#link-for", HTMLSelectElement);
  /** @type {string[]} */
  #titles = [];
  /** @type {number[]} */
  #vacant = [];
  /** The seats that were vacant when this screen asked for a new invitation. @type {number[] | null} */
  #expecting = null;

  /** @param {string} path @param {() => string | null} key */
  constructor(path, key) {
    this.path = path;
    this.key = key;
    html("#share").addEventListener("click", () => this.open());
  }

  /** Open by itself for a new match that awaits friends, and close once they have all come.
   * @param {import("./presence.js").News} news @param {import("../board/unpack.js").Frame | null} frame */
  heard({ vacant, present, proposal }, frame) {
    const [before, once] = [this.#vacant, `invited:${this.path}`];
    this.#titles = frame?.match.seats.map(({ title }) => title) ?? this.#titles;
    this.#vacant = vacant;
    html("#share").hidden = !this.key() || html("#share").dataset.sharing === "none";
    if (this.#expecting) this.openForNewSeat(this.#expecting);
    if (!proposal) this.#expecting = null;
    if (this.#dialog.open && String(before) !== String(vacant)) return vacant.length ? this.#fill(this.#choice.value) : this.#dialog.close();
    if (!vacant.length || !this.key() || present.length > 1 || frame?.result || recall("sessionStorage", once)) return;
    if (document.querySelector("dialog[open]")) return;
    return this.open();
  }

  /** Open at the link for a seat that is offered again, once it is. @param {number[]} before */
  openForNewSeat(before) {
    const seat = this.#vacant.find((each) => !before.includes(each));
    this.#expecting = seat === undefined ? before : null;
    if (seat !== undefined) void this.open(word("seat", { seat: this.#titles[seat] }));
  }

  /** @param {string} [wanted] the title of the link to show */
  async open(wanted) {
    remember("sessionStorage", `invited:${this.path}`, true);
    await this.#fill(wanted);
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  /** @param {string} [wanted] */
  #fill(wanted) {
    html("#sharing-problem").textContent = "";
    return trying(async () => {
      const found = await (await request("GET", `${this.path}/links`, { key: this.key() })).json();
      /** @type {[number, import("./link-box.js").Link][]} */
      const seats = found.seats;
      const links = [
        [word("table"), word("forPlayers"), seats.length > 1 && found.table],
        ...seats.map(([seat, link]) => [word("seat", { seat: this.#titles[seat] }), word("forPlayers"), link]),
        [word("watch"), word("forWatch"), found.spectators],
        [word("own"), word("forOwn"), found.own],
      ].filter(([, , link]) => link);
      this.#choice.replaceChildren(...links.map(([title]) => new Option(title, title, false, title === wanted)));
      this.#choice.onchange = () => {
        const [, meaning, link] = links[this.#choice.selectedIndex];
        html("#link-meaning").textContent = meaning;
        showLink(html("#link"), link);
      };
      this.#choice.dispatchEvent(new Event("change"));
      // A code for an address that no phone can reach would only mislead.
      html("#link .qr").hidden = !found.reachable;
      showPhones(found.phones, () => this.#fill(this.#choice.value));
    }, (sentence) => (html("#sharing-problem").textContent = sentence));
  }
}
