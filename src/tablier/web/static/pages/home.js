/** Home: it keeps its unfinished matches, and so its title, up to date. */

import { request, trying } from "../lib/api.js";
import { html } from "../lib/dom.js";
import { offerPhonesBack, showPhones } from "../match/phones.js";
import { greet } from "../match/recovery.js";
import { showTimes } from "../lib/times.js";

const REFRESH_MS = 30_000;
let shown = html("#latest").innerHTML;

async function refresh() {
  const page = new DOMParser().parseFromString(await (await request("GET", "/", { unasked: true })).text(), "text/html");
  const latest = html("#latest", page);
  document.title = page.title;
  if (latest.innerHTML === shown) return;
  shown = latest.innerHTML;
  html("#latest").replaceWith(latest);
  showTimes();
}

const quietly = () => Promise.all([trying(refresh, () => {}), offerPhonesBack(showPhones)]);
setInterval(quietly, REFRESH_MS);
document.addEventListener("visibilitychange", () => document.hidden || quietly());
showTimes();
await Promise.all([greet(), offerPhonesBack(showPhones)]);
