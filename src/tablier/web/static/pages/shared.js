/** The page of a shared link. It stores the game in its fragment, and leads on to it. */

import { go } from "../lib/addresses.js";
import { post, trying } from "../lib/api.js";
import { html } from "../lib/dom.js";

addEventListener("hashchange", () => location.reload());

await trying(async () => {
  const { path } = await post("/api/shared", { json: { link: location.hash } });
  go(path, { replace: true });
}, (sentence) => {
  html("#problem").textContent = sentence;
  [html("#opening").hidden, html("#instead").hidden] = [true, false];
});
