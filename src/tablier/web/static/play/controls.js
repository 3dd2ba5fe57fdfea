/** The controls that every page with a board has: typing, zoom, settings, and its shape. */

import { find, html } from "../lib/dom.js";
import * as panel from "./panel.js";
import { openRules } from "./rule-book.js";
import { openSettings } from "./settings.js";
import { speak } from "./speech.js";

const TALL = 1.05; // height over width, above which a board is laid out upright
const [NARROW, TALL_IF_NARROW] = [500, 0.85]; // the upright layouts also have larger targets

export function isTall() {
  const { clientWidth: width, clientHeight: height } = html("#room");
  return height > (width < NARROW ? TALL_IF_NARROW : TALL) * width;
}

/** @param {string} sentence */
export function refuse(sentence) {
  panel.showRefusal(sentence);
  speak(sentence);
}

/** @param {import("./turn.js").Turn} turn @param {() => void} redraw asks for the frame anew */
export function wireTable(turn, redraw) {
  const typed = find("#typed", HTMLInputElement);
  html("#typing").addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = typed.value;
    if (!text.trim() || !turn.latest) return;
    turn.skip();
    typed.value = "";
    if (!(await turn.type(text)) && !typed.value) {
      typed.value = text;
      typed.select();
    }
  });
  html("#start-typing").addEventListener("click", () => {
    html("#typing").classList.add("open");
    typed.focus();
  });
  html("#stop-typing").addEventListener("click", () => html("#typing").classList.remove("open"));
  html("#open-rules").addEventListener("click", () => openRules());
  for (const button of html("#zooms").querySelectorAll("button")) {
    button.addEventListener("click", () => turn.board.zoom.step(Number(button.dataset.zoom)));
  }
  let tall = isTall();
  new ResizeObserver(() => {
    if (isTall() === tall) return;
    tall = !tall;
    redraw();
  }).observe(html("#room"));
  openSettings(html("#match").dataset.game ?? "", redraw);
}
