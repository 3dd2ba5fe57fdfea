/** The New match screen. */

import { url } from "../lib/addresses.js";
import { addressOf, get, post, trying } from "../lib/api.js";
import { copyOf, filled, find, html, selectsOf, valuesOf } from "../lib/dom.js";
import { leave, sending } from "../lib/presses.js";

/** @typedef {{player: string, name: string}} Sitter */

const form = find("#setup", HTMLFormElement);
const { game, human = "", opponent = "" } = form.dataset;
const presets = [...form.querySelectorAll("input")].filter((input) => input.name === "preset");
const selects = [...selectsOf("options"), ...selectsOf("settings")];
const defaults = Object.fromEntries(selects.map((select) => [select.name, select.value]));
const offered = JSON.parse(presets[0]?.value ?? "{}");
for (const select of selects) select.value = String(offered[select.name] ?? select.value);

/** A newcomer gets the first seat, which is never the harder one. @type {Sitter[]} */
let sitters = [{ player: human, name: "" }];
/** @type {string[]} */
let titles = [];
let query = "";
let seated = Promise.resolve();

/** @param {string} sentence */
const showProblem = (sentence) => (html("#problem").textContent = sentence);

/** @param {Sitter} sitter @param {number} seat */
function seatRow(sitter, seat) {
  const row = copyOf("#seat");
  const select = find("select", HTMLSelectElement, row);
  const name = find("input", HTMLInputElement, row);
  const label = find("label", HTMLLabelElement, row);
  find("img", HTMLImageElement, row).src = url(`/pictures/${game}/seat${seat}.svg?${query}`);
  label.htmlFor = select.id = `seat-${seat}`;
  label.textContent = titles[seat];
  name.ariaLabel = filled(name.dataset.label, titles[seat]);
  select.value = sitter.player;
  name.value = sitter.name;
  const update = () => {
    Object.assign(sitter, { player: select.value, name: name.value });
    name.hidden = select.value !== human;
    html("p", row).hidden = !name.hidden;
    html("p", row).textContent = select.selectedOptions[0].dataset.manner ?? "";
  };
  row.addEventListener("input", update);
  update();
  return row;
}

const drawSeats = () => html("#seats").replaceChildren(...sitters.map(seatRow));

/** Ask the server how many seats the options give. */
async function reseat() {
  const asked = (query = String(new URLSearchParams(valuesOf("options"))));
  const facts = await get(`/api/games/${game}?${asked}`);
  if (asked !== query) return;
  if (titles.length) find("#preview", HTMLImageElement).src = url(`/pictures/${game}/cover.svg?${query}`);
  if (String(facts.seat_titles) === String(titles)) return;
  titles = facts.seat_titles;
  while (sitters.length > titles.length) {
    sitters.splice(sitters.findLastIndex((sitter) => sitter.player !== human), 1);
  }
  while (sitters.length < titles.length) sitters.push({ player: opponent, name: "" });
  drawSeats();
}

/** @param {HTMLInputElement} preset @returns {Record<string, string | number>} */
const valuesUnder = (preset) => ({ ...defaults, ...JSON.parse(preset.value) });

for (const preset of presets) {
  preset.addEventListener("change", () => {
    for (const select of selects) select.value = String(valuesUnder(preset)[select.name]);
    seated = trying(reseat, showProblem);
  });
}

for (const select of selects) {
  select.addEventListener("change", () => {
    for (const preset of presets) {
      preset.checked = selects.every((each) => each.value === String(valuesUnder(preset)[each.name]));
    }
    seated = trying(reseat, showProblem);
  });
}

html("#rotate").addEventListener("click", () => {
  sitters = [...sitters.slice(1), ...sitters.slice(0, 1)];
  drawSeats();
});

async function start() {
  await seated;
  const json = {
    game,
    options: valuesOf("options"),
    settings: valuesOf("settings"),
    seats: sitters.map((sitter) => sitter.player),
    names: sitters.map((sitter) => (sitter.player === human ? sitter.name : "")),
  };
  leave(addressOf(await post("/api/matches", { json })));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  void sending(trying(start, showProblem));
});

seated = trying(reseat, showProblem);
