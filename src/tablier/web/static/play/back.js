/** Back closes what has been opened over a board, before it leaves the page. */

import { catchBack } from "../lib/addresses.js";
import { html } from "../lib/dom.js";
import { showSheet } from "./card.js";

const OPEN = "dialog[open]:modal, .match[data-sheet], .messages.whole, .looking-back";

/** @param {() => void} leavePast ends a look at earlier moves */
export function closeOnBack(leavePast = () => {}) {
  const arm = catchBack(() => {
    const [dialog, open] = [document.querySelector("dialog:modal"), document.querySelector(OPEN)];
    if (dialog instanceof HTMLDialogElement) dialog.close();
    else if (html("#match").dataset.sheet) showSheet(null);
    else if (html("#card").matches(".whole")) html("#read-all").click();
    else leavePast();
    setTimeout(armIfOpen);
    return Boolean(open);
  });
  const armIfOpen = () => document.querySelector(OPEN) && arm();
  const watcher = new MutationObserver(armIfOpen);
  for (const each of document.querySelectorAll("dialog, #match, #card")) {
    watcher.observe(each, { attributeFilter: ["open", "data-sheet", "class"] });
  }
}
