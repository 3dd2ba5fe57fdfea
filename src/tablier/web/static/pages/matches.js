/** The Matches screen: export, import and delete. */

import { here } from "../lib/addresses.js";
import { addressOf, exportRecord, post, request, trying } from "../lib/api.js";
import { confirmed, find, html } from "../lib/dom.js";
import { leave } from "../lib/presses.js";
import { greet } from "../match/recovery.js";
import { showTimes } from "../lib/times.js";

showTimes();
void greet();

/** @param {string} id */
async function remove(id) {
  if (!(await confirmed("#deleting"))) return;
  const { owner } = await post(`/api/matches/${id}/keys`);
  await request("DELETE", `/api/matches/${id}`, { key: owner });
  leave(here() + location.search);
}

/** @param {string} sentence */
function showProblem(sentence) {
  html("#problem").textContent = sentence;
  html("#problem").scrollIntoView({ block: "center" });
}

for (const card of document.querySelectorAll(".saved")) {
  const id = card.getAttribute("data-id") ?? "";
  for (const [deed, task] of Object.entries({ export: exportRecord, delete: remove })) {
    card.querySelector(`[data-do=${deed}]`)?.addEventListener("click", () => {
      void trying(() => task(id), showProblem);
    });
  }
}

const dialog = find("#importing", HTMLDialogElement);
const file = find("#record-file", HTMLInputElement);
const text = find("#record-text", HTMLTextAreaElement);

html("#import").addEventListener("click", () => dialog.showModal());
html("#import-cancel").addEventListener("click", () => dialog.close());
text.addEventListener("input", () => (file.value = ""));
html("form", dialog).addEventListener("submit", (event) => {
  event.preventDefault();
  const upload = async () => {
    // A file goes as its bytes: the server knows the encodings.
    const made = await post("/api/imports", { body: file.files?.[0] ?? text.value });
    leave(made.length === 1 ? addressOf(made[0]) : "/matches");
  };
  void trying(upload, (sentence) => (html("#import-problem").textContent = sentence));
});
