/** Accepting an invitation: a name, and one of the free seats. */

import { post, trying } from "./api.js";
import { find, html, make, word } from "./dom.js";
import { recall, remember } from "./storage.js";

export class Joining {
  #dialog = find("#joining", HTMLDialogElement);
  #name = find("#guest-name", HTMLInputElement);
  #offered = "";
  #over = false;
  #again = () => {};

  /**
   * @param {string} path @param {URLSearchParams} link
   * @param {() => boolean} seated @param {(key: string) => Promise<void>} joined
   */
  constructor(path, link, seated, joined) {
    this.wanted = link.get("seat");
    this.seated = seated;
    this.#name.value = recall("localStorage", "name") ?? "";
    this.#dialog.addEventListener("close", () => (this.#over = true));
    html("#only-watch").addEventListener("click", () => this.#dialog.close());
    html("form", this.#dialog).addEventListener("submit", (event) => {
      event.preventDefault();
      const json = { invitation: link.get("invitation"), seat: Number(event.submitter?.dataset.seat), name: this.#name.value };
      if (this.#over) return;
      this.#over = true;
      void trying(async () => {
        const { key } = await post(`${path}/join`, { json });
        remember("localStorage", "name", json.name);
        await joined(key);
        this.#dialog.close();
      }, (sentence) => {
        this.#over = false;
        this.#again();
        html("#joining-problem").textContent = sentence;
      });
    });
  }

  /** @param {import("./company.js").News} news @param {import("./wire.js").Frame | null} frame */
  heard(news, frame) {
    const { vacant } = news;
    this.#again = () => this.heard(news, frame);
    if (this.#over || this.seated() || !frame) return;
    if (!vacant.length) {
      html("#notice").textContent = word("full");
      return this.#dialog.close();
    }
    const offered = vacant.some((seat) => String(seat) === this.wanted) ? [Number(this.wanted)] : vacant;
    if (String(offered) === this.#offered) return;
    this.#offered = String(offered);
    html("#free-seats").replaceChildren(...offered.map((seat) => {
      const button = make("button", word("sit", { seat: frame.match.seats[seat].title }), "main");
      button.dataset.seat = String(seat);
      return button;
    }));
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
