/** The New match screen. */

import { url } from "../lib/addresses.js";
import { addressOf, get, post, trying } from "../lib/api.js";
import { copyOf, filled, find, html, selectsOf, valuesOf } from "../lib/dom.js";
import { leave, sending } from "../lib/presses.js";
import { recall, remember } from "../lib/storage.js";

/** @typedef {{player: string, name: string}} Sitter */

const form = find("#setup", HTMLFormElement);
const { game, human = "" } = form.dataset;
const players = [...find("select", HTMLSelectElement, copyOf("#seat")).options].map(({ value }) => value);
const level = players.find((each) => each === new URLSearchParams(location.search).get("level"));
const opponent = level ?? form.dataset.opponent ?? "";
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
/** The options that were set by hand. @type {Set<string>} */
let chosen = new Set();

/** Keep the form for this tab, so that Back and a reload find it as it was. */
function keep() {
  const values = Object.fromEntries(selects.map(({ name, value }) => [name, value]));
  remember("sessionStorage", `new:${game}`, { version: 1, asked: location.search, values, sitters, chosen: [...chosen],
    preset: presets.findIndex(({ checked }) => checked) });
}

function restore() {
  const kept = recall("sessionStorage", `new:${game}`);
  if (kept?.version !== 1) return;
  for (const select of selects) {
    if ([...select.options].some(({ value }) => value === kept.values[select.name])) select.value = kept.values[select.name];
  }
  chosen = new Set(kept.chosen);
  for (const [place, preset] of presets.entries()) preset.checked = place === kept.preset;
  const known = kept.sitters.every((/** @type {Sitter} */ { player }) => players.includes(player));
  if (known && (!level || kept.asked === location.search)) sitters = kept.sitters;
  document.querySelector("details")?.toggleAttribute("open", chosen.size > 0);
}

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
    keep();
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
  /** @type {string[]} */
  const fresh = facts.seat_titles.map((/** @type {string} */ title, /** @type {number} */ seat) =>
    [title, facts.partners[seat]].filter(Boolean).join(", "));
  if (String(fresh) === String(titles)) return;
  titles = fresh;
  html("#rotate").hidden = titles.length < 2;
  while (sitters.length > titles.length) {
    sitters.splice(sitters.findLastIndex((sitter) => sitter.player !== human), 1);
  }
  while (sitters.length < titles.length) sitters.push({ player: opponent, name: "" });
  drawSeats();
}

/** @param {HTMLSelectElement} select @returns {[string, string | number][]} */
const needsOf = (select) => Object.entries(JSON.parse(select.dataset.needs ?? "{}"));
/** The options in which the presets differ. The others are no business of theirs. */
const varied = selects.filter(({ name }) => presets.some((preset) => name in JSON.parse(preset.value)));

/**
 * Return what a preset sets. It leaves a choice made by hand, unless it is about that very option,
 * as the standard game is about them all.
 * @param {HTMLInputElement} preset @returns {[HTMLSelectElement, string][]}
 */
function setBy(preset) {
  const own = JSON.parse(preset.value);
  const named = { ...Object.fromEntries(selects.filter(({ name }) => name in own).flatMap(needsOf)), ...own };
  const covered = varied.filter(({ name }) => name in named || !chosen.has(name) || !Object.keys(own).length);
  return covered.map((select) => [select, String(named[select.name] ?? defaults[select.name])]);
}

/** Make a change, switch off the options that it leaves with no effect, and name any choice that is lost.
 * @param {() => void} change */
function apply(change) {
  const before = new Map(selects.map((select) => [select, select.value]));
  change();
  for (const select of selects) {
    select.disabled = needsOf(select).some(([name, value]) => valuesOf("options")[name] !== String(value));
    if (select.disabled) select.value = defaults[select.name];
  }
  const lost = selects.filter((select) => chosen.has(select.name) && select.value !== before.get(select));
  for (const { name } of lost) chosen.delete(name);
  const changes = lost.map(({ labels, selectedOptions }) => `${labels[0].textContent} (${selectedOptions[0].text})`);
  const note = document.getElementById("overruled");
  if (note) note.textContent = lost.length ? filled(note.dataset.text, changes.join(", ")) : "";
  const fitting = presets.filter((preset) => setBy(preset).every(([select, value]) => select.value === value));
  const kind = fitting.find(({ checked }) => checked) ?? fitting.find(({ value }) => value === "{}") ?? fitting[0];
  for (const preset of presets) preset.checked = preset === kind;
  keep();
  seated = trying(reseat, showProblem);
}

for (const preset of presets) {
  preset.addEventListener("change", () => apply(() => {
    for (const [select, value] of setBy(preset)) select.value = value;
  }));
}

for (const select of selects) select.addEventListener("change", () => apply(() => chosen.add(select.name)));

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

restore();
apply(() => {});
