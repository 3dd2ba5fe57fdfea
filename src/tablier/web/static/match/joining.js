/** Accepting an invitation: a name, and one of the free seats. */

import { patiently, post, randomText, trying } from "../lib/api.js";
import { find, html, make, word } from "../lib/dom.js";
import { sending } from "../lib/presses.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{id: string, seats: number[], seat: number | null, invitation: string}} Invitation */

/** Resolve to where the invitation in a link now leads. Throws a Refusal.
 * @param {string} path @param {URLSearchParams} link @returns {Promise<Invitation>} */
export function invitationIn(path, link) {
  const seat = /^\d$/.test(link.get("seat") ?? "") ? Number(link.get("seat")) : null;
  return patiently(() => post(`${path}/invitation`, { json: { invitation: link.get("invitation"), seat } }));
}

export class Joining {
  #dialog = find("#joining", HTMLDialogElement);
  #name = find("#guest-name", HTMLInputElement);
  #offered = "";
  #over = false;
  #again = () => {};

  /**
   * @param {import("./seats.js").Seats} seats @param {Invitation} invitation
   * @param {(made: {id: string, key: string}) => Promise<void>} joined
   */
  constructor(seats, invitation, joined) {
    this.seats = seats;
    this.invitation = invitation;
    this.#name.value = recall("localStorage", "name") ?? "";
    this.#dialog.addEventListener("close", () => (this.#over = true));
    html("#only-watch").addEventListener("click", () => this.#dialog.close());
    html("form", this.#dialog).addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.#over) return;
      this.#over = true;
      // If the answer is lost, the same attempt gets the same key.
      const json = { invitation: invitation.invitation, seat: Number(event.submitter?.dataset.seat), name: this.#name.value, attempt: randomText() };
      const problem = html("#joining-problem");
      const ask = () => post(`${seats.path}/join`, { json }).catch((error) => {
        problem.textContent = error.message;
        throw error;
      });
      void sending(trying(async () => {
        const made = await patiently(ask);
        remember("localStorage", "name", json.name);
        await joined(made);
        this.#dialog.close();
      }, (sentence) => {
        this.#over = false;
        this.#again();
        problem.textContent = sentence;
      }));
    });
  }

  /** @param {import("./presence.js").News} news @param {import("../board/unpack.js").Frame | null} frame */
  heard(news, frame) {
    const { seats, seat: wanted } = this.invitation;
    const vacant = news.vacant.filter((seat) => seats.includes(seat));
    this.#again = () => this.heard(news, frame);
    if (this.#over || this.seats.own.length || !frame) return;
    if (!vacant.length) {
      html("#notice").textContent = word("full");
      return this.#dialog.close();
    }
    const offered = wanted !== null && vacant.includes(wanted) ? [wanted] : vacant;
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
