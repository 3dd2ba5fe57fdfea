/** Introduces this browser to the server, and offers back what the host's computer has played. */

import { here, readdress } from "../lib/addresses.js";
import { post, trying } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { leave } from "../lib/presses.js";

export async function greet() {
  const voucher = new URLSearchParams(location.hash.slice(1)).get("host") ?? "";
  if (voucher) readdress(here());
  await trying(async () => {
    const offer = document.getElementById("recovery");
    const { recoverable } = await post("/api/browser", { json: { voucher, recovering: Boolean(offer) }, unasked: true });
    if (!offer || !recoverable) return;
    offer.hidden = false;
    html("button", offer).onclick = () => trying(async () => {
      await post("/api/browser/recovery");
      leave("/matches");
    }, (sentence) => (html(".problem", offer).textContent = sentence));
  }, () => {});
}
