/** Asks a playtester for a rating and a remark. They stay in this browser, and in the link. */

import { url } from "../lib/addresses.js";
import { post, trying } from "../lib/api.js";
import { find, html } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";
import { showLink } from "./link-box.js";

/**
 * @typedef {{rating: number | null, remark: string}} Opinion
 * @typedef {{seat: number, name: string}} Rater
 */

/** By seat. Where storage is forbidden, they last as long as the page. @type {Record<number, Opinion>} */
const opinions = {};
let asked = 0;

/**
 * Return the result's button, or none unless the game is a designer's and someone here played it.
 * @param {string} id @param {Rater[]} raters @returns {import("../play/panel.js").Choice[]}
 */
export function ratingOffer(id, raters) {
  const dialog = document.querySelector("#rating");
  if (!(dialog instanceof HTMLDialogElement && raters.length)) return [];
  return [{ caption: dialog.dataset.caption ?? "", press: () => ask(dialog, id, raters), look: "main" }];
}

/** @param {HTMLDialogElement} dialog @param {string} id @param {Rater[]} raters */
function ask(dialog, id, raters) {
  const [form, who, remark] = [find("form", HTMLFormElement, dialog), find("select", HTMLSelectElement, dialog), find("#remark", HTMLTextAreaElement)];
  const [box, problem, next, make] = [".link", ".problem", "#rating-next", "#rating-make"].map((each) => html(each, dialog));
  const scores = [...html(".scores", dialog).querySelectorAll("input")];
  const given = () => raters.filter(({ seat }) => opinions[seat]).map(({ seat }) => ({ ...opinions[seat], seat }));

  /** A link shows only while it holds what the form does. @param {string | null} fragment */
  function show(fragment, sentence = "") {
    asked += 1;
    const pressed = document.activeElement === make;
    showLink(box, fragment ? { url: `${location.origin}${url("/shared")}#${fragment}`, qr: "" } : null);
    make.hidden = Boolean(fragment);
    next.textContent = next.dataset[fragment ? "after" : "before"] ?? "";
    problem.textContent = sentence;
    if (fragment && pressed) html("button", box).focus();
  }

  async function link() {
    const mine = ++asked;
    await trying(async () => {
      const { fragment } = await post(`/api/matches/${id}/share`, { json: { opinions: given() } });
      if (mine === asked) show(fragment);
    }, (sentence) => show(null, sentence));
  }

  function fill() {
    const opinion = opinions[Number(who.value)];
    for (const score of scores) score.checked = Number(score.value) === opinion?.rating;
    remark.value = opinion?.remark ?? "";
  }

  form.oninput = ({ target }) => {
    if (target === who) return fill();
    const rating = Number(scores.find((score) => score.checked)?.value) || null;
    // Half of an emoji, which the limit on length can leave, is not text.
    opinions[Number(who.value)] = { rating, remark: remark.value.replace(/\p{Surrogate}/gu, "") };
    remember("localStorage", `opinions:${id}`, opinions);
    show(null);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    void link();
  };
  html("#rating-close").onclick = () => dialog.close();
  html(".qr", box).hidden = true;
  html("#rater").hidden = raters.length < 2;
  Object.assign(opinions, recall("localStorage", `opinions:${id}`));
  who.replaceChildren(...raters.map(({ seat, name }) => new Option(name, String(seat))));
  fill();
  show(null);
  dialog.showModal();
  if (given().length) void link();
}
