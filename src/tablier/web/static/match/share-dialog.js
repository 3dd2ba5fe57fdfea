/** The dialog that gives a game, or a position, as a link. */

import { url } from "../lib/addresses.js";
import { get, post, trying } from "../lib/api.js";
import { find, html } from "../lib/dom.js";
import { showLink } from "./link-box.js";

let asked = 0;

/**
 * Offer a stored game, the position on a board, or the choice of both.
 * @param {{id?: string | null, board?: {start: object, moves: string[]}}} what
 */
export async function share({ id, board }) {
  const dialog = find("#share-game", HTMLDialogElement);
  const [choice, box, problem] = [find("select", HTMLSelectElement, dialog), html(".link", dialog), html(".problem", dialog)];
  const line = board && { ...board.start, moves: board.moves };

  async function show() {
    const mine = ++asked;
    /** @param {string | null} fragment @param {string} sentence */
    const answered = (fragment, sentence = "") => {
      if (mine !== asked) return;
      showLink(box, fragment ? { url: `${location.origin}${url("/shared")}#${fragment}`, qr: "" } : null);
      problem.textContent = sentence;
    };
    find("input", HTMLInputElement, box).value = "";
    await trying(async () => {
      const asking = choice.value === "game" ? get(`/api/matches/${id}/share`) : post("/api/study/share", { json: line });
      answered((await asking).fragment);
    }, (sentence) => answered(null, sentence));
  }

  html(".qr", box).hidden = true;
  html(".field", dialog).hidden = !(id && board);
  choice.value = id ? "game" : "position";
  choice.onchange = show;
  await show();
  if (!dialog.open) dialog.showModal();
}
