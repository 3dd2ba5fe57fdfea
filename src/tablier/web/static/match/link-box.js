/** A link with its QR code and a button that copies it. */

import { find, html } from "../lib/dom.js";

/** @typedef {{url: string, qr: string}} Link  The code is SVG of our server's making. */

/** @param {HTMLElement} box @param {Link | null} link */
export function showLink(box, link) {
  const [field, button] = [find("input", HTMLInputElement, box), html("button", box)];
  box.hidden = !link;
  html(".qr", box).innerHTML = link?.qr ?? "";
  field.value = link?.url ?? "";
  field.onfocus = () => field.select();
  button.textContent = button.dataset.copy ?? "";
  button.onclick = async () => {
    field.select();
    // A page on the local network is no secure context, and has no `clipboard`.
    const written = await navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if (written || document.execCommand("copy")) button.textContent = button.dataset.copied ?? "";
  };
}
