/** Resigning and proposing. Where several people share the screen, it asks which of them does it. */

import { post, trying } from "../lib/api.js";
import { confirmed, find, html, make, word } from "../lib/dom.js";
import { refuse } from "../play/controls.js";

/** @typedef {{seat: number, caption: string, detail?: string}} Option */

/** Resolve to the seat that is chosen, or to null. @param {string} topic @param {Option[]} options */
async function chosen(topic, options) {
  const dialog = find("#choosing", HTMLDialogElement);
  html("h2", dialog).textContent = word(`${topic}Heading`);
  html("p", dialog).textContent = word(`${topic}Text`);
  html(".options", dialog).replaceChildren(...options.flatMap(({ seat, caption, detail }) => {
    const button = make("button", caption, topic === "resign" ? "danger" : "main");
    button.value = String(seat);
    return detail ? [button, make("p", detail, "soft")] : [button];
  }));
  await confirmed("#choosing");
  return dialog.returnValue ? Number(dialog.returnValue) : null;
}

export class Proposing {
  /** @param {import("../play/turn.js").Turn} turn @param {import("./seats.js").Seats} seats */
  constructor(turn, seats) {
    this.turn = turn;
    this.seats = seats;
    for (const where of ["#", "#curtain-"]) {
      html(`${where}resign`).addEventListener("click", () => this.#resign());
      html(`${where}take-back`).addEventListener("click", () => this.#takeBack());
    }
    html("#offer-draw").addEventListener("click", () => this.#offerDraw());
  }

  /** @param {number} seat */
  async standIn(seat) {
    if (!(await confirmed("#standing-in"))) return;
    await this.#propose(this.#atHand(), "stand-in", { seat, level: find("#stand-in-level", HTMLSelectElement).value });
  }

  /** Resolve to whether a new invitation has been asked for. @param {number[]} absent */
  async inviteAgain(absent) {
    const seat = await chosen("invite", absent.map((each) => this.#option(each, "inviteOne")));
    if (seat === null) return false;
    if (this.seats.own.length) await this.#propose(this.#atHand(), "invite-again", { seat });
    else await trying(() => post(`${this.seats.path}/invite-again`, { key: this.seats.owner, json: { seat } }), refuse);
    return true;
  }

  /** The seat that the screen is turned to. */
  #atHand() {
    return this.turn.latest?.match.seat ?? this.seats.own[0];
  }

  /** @param {number} seat @param {string} sentence @returns {Option} */
  #option(seat, sentence) {
    const sitter = this.turn.latest?.match.seats[seat];
    return { seat, caption: word(sentence, { seat: sitter?.name || sitter?.title || "" }) };
  }

  async #resign() {
    const { own } = this.seats;
    const seat = own.length > 1 ? await chosen("resign", own.map((each) => this.#option(each, "resignOne")))
      : (await confirmed("#resigning")) ? own[0] : null;
    if (seat !== null) await trying(() => this.seats.send(seat, "resignation"), refuse);
  }

  async #takeBack() {
    this.turn.skip();
    const { latest } = this.turn;
    if (!latest?.takebacks.length) return;
    const options = latest.takebacks.map(({ seat, undoes }) => ({ ...this.#option(seat, "takeBackOne"), detail: undoes }));
    const seat = this.seats.own.length > 1 ? await chosen("takeBack", options) : options[0].seat;
    if (seat === null) return;
    this.turn.dropPlans();
    await this.#propose(seat, "takeback", { ply: latest.match.ply });
  }

  /** It is the offer of whoever is to play. Everyone else is asked, here as elsewhere. */
  async #offerDraw() {
    const { own } = this.seats;
    const mover = own.length > 1 ? own.find((seat) => seat === this.turn.latest?.match.player) : own[0];
    const seat = mover ?? (await chosen("draw", own.map((each) => this.#option(each, "drawOne"))));
    if (seat !== null) await trying(() => this.seats.send(seat, "draw"), refuse);
  }

  /** People who share this device have seen the question, and so have agreed among themselves.
   * @param {number} by @param {string} deed @param {object} json */
  #propose(by, deed, json) {
    return trying(async () => {
      let { proposal } = await this.seats.send(by, deed, json);
      for (const seat of this.seats.own.filter((each) => each !== by)) {
        if (proposal) ({ proposal } = await this.seats.send(seat, "answer", { kind: proposal.kind, agreed: true }));
      }
    }, refuse);
  }
}
