/** The switch that lets phones on the local network join. Only the host's own browser has it. */

import { post, request, trying } from "../lib/api.js";
import { filled, html } from "../lib/dom.js";
import { showLink } from "./link-box.js";

/** @typedef {{open: boolean, cut_off: boolean, addresses: string[], link: import("./link-box.js").Link | null}} Phones */

/** @param {Phones | null} phones @param {() => unknown} changed is called once it has been switched */
export function showPhones(phones, changed = () => {}) {
  const section = html("#phones");
  const [addresses, box] = [html("#phones-addresses"), document.getElementById("phones-link")];
  const focused = section.contains(document.activeElement);
  section.hidden = !phones;
  if (!phones) return;
  html("#cut-off").hidden = !phones.cut_off;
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

/** Tell the host if a restart has switched the phones off. @param {(phones: Phones) => void} heard */
export async function offerPhonesBack(heard = () => {}) {
  const banner = document.getElementById("cut-off");
  if (!banner) return;
  /** @param {Phones} phones */
  const show = (phones) => {
    banner.hidden = !phones.cut_off;
    heard(phones);
  };
  for (const button of banner.querySelectorAll("button")) {
    button.onclick = () => trying(
      async () => show(await post("/api/phones", { json: { open: Boolean(button.dataset.open) } })),
      (sentence) => (html(".problem", banner).textContent = sentence),
    );
  }
  await trying(async () => show(await (await request("GET", "/api/phones", { unasked: true })).json()), () => {});
}
