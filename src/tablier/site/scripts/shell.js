/** A tab of the static site. It starts as plain HTML, and hands over to the app once that runs. */

import { channel, named, ROOT } from "./channels.js";
import { Hosting } from "./hosting.js";
import { Releases } from "./releases.js";
import { address, Stage } from "./stage.js";

// The smallest module that uses WebAssembly's vector instructions, as the engine does.
const VECTORS = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];
const FETCHING_SHARE = 0.9; // of the bar; the rest is for Python to start
const THINKER_MS = 400; // after a board appears, so that it is drawn first
const REST_MS = 4000; // after a page appears, so that the first game's own part is fetched first

const { release = "", page = "", languages = "", needs = "{}" } = document.documentElement.dataset;

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} [code] */
function chosenLanguage(code) {
  try {
    if (code) localStorage.setItem(named("language"), code);
    return localStorage.getItem(named("language")) ?? "";
  } catch {
    return code ?? "";
  }
}

/** Show the plain page in the reader's language. @param {string} [code] */
async function translate(code) {
  const wishes = [chosenLanguage(code), ...navigator.languages].map((tag) => tag.toLowerCase().split("-")[0]);
  const language = wishes.find((each) => languages.split(" ").includes(each)) ?? "en";
  if (language === document.documentElement.lang) return;
  const response = await fetch(new URL(language === "en" ? page : page.replace(/html$/, `${language}.html`), ROOT));
  const other = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) return;
  for (const id of ["still", "loading"]) document.getElementById(id)?.replaceChildren(...other.getElementById(id)?.childNodes ?? []);
  Object.assign(element("loading").dataset, other.getElementById("loading")?.dataset);
  [document.title, document.documentElement.lang] = [other.title, language];
}

const translated = translate().catch(() => {});

/** Say why the app cannot run. @param {string} trouble */
async function fail(trouble) {
  await translated;
  const box = element("loading");
  box.hidden = false;
  box.className = "failed";
  element("loading-words").textContent = box.dataset[trouble] ?? "";
  element("loading-words").role = "alert";
  element("again").hidden = trouble === "unable";
  element("again").onclick = () => location.reload();
}

/** @param {Record<string, number>} received */
function showProgress(received) {
  const sizes = Object.entries(JSON.parse(needs));
  const [got, all] = [sizes.map(([name]) => received[name] ?? 0), sizes.map(([, size]) => size)].map((each) => each.reduce((a, b) => a + b));
  element("loading").querySelector("progress")?.setAttribute("value", String(FETCHING_SHARE * got / all));
}

/** Ask the browser not to clear the matches, and have the page say so if it still might. @param {Document} shown */
async function protect(shown) {
  const { storage } = navigator;
  const kept = (await storage?.persisted?.()) || (shown.querySelector("#match, .saved") && (await storage?.persist?.()));
  for (const each of shown.querySelectorAll("[data-unless-kept]")) each.toggleAttribute("hidden", Boolean(kept));
}

async function start() {
  const able = ["serviceWorker", "locks"].every((name) => name in navigator) && "DecompressionStream" in window
    && "WebAssembly" in window && WebAssembly.validate(new Uint8Array(VECTORS));
  if (!able) return fail(isSecureContext ? "unable" : "insecure");
  const releases = await Releases.join(release).catch((error) => fail(error.name === "SecurityError" || !navigator.cookieEnabled ? "unkept" : "unloaded"));
  if (!releases) return;
  if (!/^(match|learn|analysis|review)\//.test(location.pathname.slice(ROOT.pathname.length))) await releases.renew();

  const [host, tabs] = [channel("host"), channel("tabs")];
  const hosting = new Hosting(chosenLanguage, async (trouble) => {
    await fail(element("loading").className === "failed" ? "full" : trouble);
    await releases.complete(); // the host may have moved on to a release that can be had whole
  });
  addEventListener("pagehide", () => hosting.stop());
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  await new Promise((resolve) => {
    tabs.onmessage = ({ data }) => {
      if (data.kind === "here") resolve(null);
      if (data.kind === "progress") showProgress(data.received);
      if (data.kind === "language") chosenLanguage(data.language);
      if (data.kind === "full" && document.getElementById("still")) void fail("full");
    };
    host.postMessage({ kind: "anyone" });
  });

  host.postMessage({ kind: "language", language: chosenLanguage() });
  const complete = async () => document.documentElement.toggleAttribute("data-whole", await releases.complete());
  let rest = 0;
  const stage = new Stage((shown) => {
    clearTimeout(rest);
    if (!document.documentElement.hasAttribute("data-whole")) rest = setTimeout(complete, REST_MS);
    element("loading").hidden = true;
    void protect(shown);
    if (shown.querySelector("#match, #setup")) setTimeout(() => host.postMessage({ kind: "prepare" }), THINKER_MS);
    if (shown.location.pathname === ROOT.pathname) void releases.due().then((due) => due && location.reload());
  });
  stage.open(address(), true, history.state?.scrolled);
  addEventListener("online", complete);
}

document.addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (!link?.href.startsWith(`${ROOT}language/`)) return;
  event.preventDefault();
  void translate(link.href.split("/").at(-1));
});
await start();
