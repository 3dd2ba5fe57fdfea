/** The switch that lets phones on the local network join. Only the host's own browser has it. */

import { post, trying } from "./api.js";
import { filled, html } from "./dom.js";
import { showLink } from "./links.js";

/** @typedef {{open: boolean, addresses: string[], link: import("./links.js").Link | null}} Phones */

/** @param {Phones | null} phones @param {() => unknown} changed is called once it has been switched */
export function showPhones(phones, changed = () => {}) {
  const section = html("#phones");
  const [addresses, box] = [html("#phones-addresses"), document.getElementById("phones-link")];
  const focused = section.contains(document.activeElement);
  section.hidden = !phones;
  if (!phones) return;
  html("[data-when=open]", section).hidden = !phones.open;
  html("[data-when=closed]", section).hidden = phones.open;
  html(".problem", section).textContent = "";
  addresses.textContent = filled(addresses.dataset.text, phones.addresses.join(", "));
  if (box) showLink(box, phones.link);
  for (const open of [true, false]) {
    const button = html(`[data-open="${open ? 1 : ""}"]`, section);
    if (focused && open !== phones.open) button.focus({ preventScroll: true });
    button.onclick = () => trying(async () => {
      showPhones(await post("/api/phones", { json: { open } }), changed);
      await changed();
    }, (sentence) => (html(".problem", section).textContent = sentence));
  }
}
