/** The Matches screen: share, export, import and delete. */

import { here } from "../lib/addresses.js";
import { addressOf, exportRecord, get, post, Refusal, request, save, trying } from "../lib/api.js";
import { confirmed, find, html, make, word } from "../lib/dom.js";
import { hold, leave } from "../lib/presses.js";
import { greet } from "../match/recovery.js";
import { share } from "../match/share-dialog.js";
import { recall, remember } from "../lib/storage.js";
import { showTimes } from "../lib/times.js";

const BETWEEN_PARTS = /\n(?:=-){20}=\r?\n/; // of a large export: see `app/live/exporting.py`
const LARGEST_FILE = 100_000_000;
const LINK = /^[^[{]*\/shared\/?(\?\S*)?#/;

/** @param {string[]} sentences */
const report = (sentences) => html("#outcome").replaceChildren(...sentences.map((each) => make("p", each)));

report(recall("sessionStorage", "imported") ?? []);
remember("sessionStorage", "imported", null);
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
  for (const [deed, task] of Object.entries({ share: (/** @type {string} */ id) => share({ id }), export: exportRecord, delete: remove })) {
    card.querySelector(`[data-do=${deed}]`)?.addEventListener("click", () => {
      void trying(() => task(id), showProblem);
    });
  }
}

async function exportAll() {
  /** @type {Map<string, number>} */
  const leftOut = new Map();
  const texts = [];
  let count = 0;
  for (let skip = 0; skip !== null; ) {
    const part = await get(`/api/browser/export?skip=${skip}`);
    texts.push(part.text);
    [count, skip] = [count + part.matches, part.next];
    for (const [reason, more] of Object.entries(part.left_out)) leftOut.set(reason, (leftOut.get(reason) ?? 0) + more);
  }
  if (count) save(new Blob(texts, { type: "text/plain" }), `matches-${new Date().toISOString().slice(0, 10)}.tablier`);
  const reasons = [...leftOut].map(([reason, count]) => word("leftOut", { count, reason }));
  report([...(count ? [word("exported", { count })] : []), ...reasons]);
}

document.getElementById("export-all")?.addEventListener("click", () => trying(exportAll, showProblem));

/** Each part is stored whole or not at all. One that is refused does not hold up the others.
 * @param {BodyInit[]} parts */
async function importParts(parts) {
  /** @type {(import("../lib/api.js").Keys & {known: boolean})[]} */
  const made = [];
  const refusals = [];
  for (const [place, body] of parts.entries()) {
    const which = { number: place + 1, count: parts.length };
    if (parts.length > 1) html("#import-progress").textContent = word("importing", which);
    try {
      made.push(...(await post("/api/imports?once", { body })));
    } catch (error) {
      if (!(error instanceof Refusal) || parts.length === 1) throw error;
      refusals.push(word("partRefused", { ...which, reason: error.message }));
    }
  }
  if (made.length === 1 && !refusals.length) return leave(addressOf(made[0]));
  const known = made.filter((each) => each.known).length;
  const counts = [word("imported", { count: made.length - known }), ...(known ? [word("known", { count: known })] : [])];
  remember("sessionStorage", "imported", [...counts, ...refusals]);
  leave("/matches");
}

const dialog = find("#importing", HTMLDialogElement);
const file = find("#record-file", HTMLInputElement);
const text = find("#record-text", HTMLTextAreaElement);

html("#import").addEventListener("click", () => dialog.showModal());
html("#import-cancel").addEventListener("click", () => dialog.close());
text.addEventListener("input", () => (file.value = ""));
html("form", dialog).addEventListener("submit", async (event) => {
  event.preventDefault();
  const upload = async () => {
    const chosen = file.files?.[0];
    if (!chosen && LINK.test(text.value)) return leave((await post("/api/shared", { json: { link: text.value } })).path);
    const whole = chosen ? await chosen.slice(0, LARGEST_FILE).text() : text.value;
    const parts = whole.split(BETWEEN_PARTS);
    // Any other file goes as its bytes: the server knows the encodings.
    if (parts.length === 1 || (chosen?.size ?? 0) > LARGEST_FILE) return importParts([chosen ?? whole]);
    return importParts(parts.filter((part) => part.trim()));
  };
  const uploading = trying(upload, (sentence) => (html("#import-problem").textContent = sentence));
  await Promise.all([uploading, hold(html(".main", dialog), uploading)]);
});
