/** Requests to our server. */

import { url } from "./addresses.js";
import { make } from "./dom.js";
import { sending } from "./presses.js";
import { recall, remember } from "./storage.js";

const PASSING = ["offline", "too-many", "not-saved"];
const AGAIN_MS = 2000;
const SLOW_MS = 1200;

/** The server's refusal, or its silence, as a sentence for the player. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/**
 * @typedef {{id: string, keys: (string | null)[], owner: string | null}} Keys
 * @typedef {{key?: string | null, json?: unknown, body?: BodyInit, unasked?: boolean}} Contents
 *   What is `unasked` goes on in the background, and nobody waits for it.
 */

/** Return random text. A page on the local network has no `randomUUID`. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(32)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** Cookies go to every server on a host, but only our own pages can read this. */
function originSecret() {
  if (!recall("localStorage", "secret")) remember("localStorage", "secret", randomText());
  return recall("localStorage", "secret");
}

/** Say that the server is being waited for, if it takes long. @param {Promise<unknown>} answer */
async function mention(answer) {
  const note = make("p", "", "waiting");
  note.setAttribute("role", "status");
  const timer = setTimeout(() => {
    (document.querySelector("dialog[open]") ?? document.body).append(note);
    note.textContent = document.body.dataset.waiting ?? "";
  }, SLOW_MS);
  await answer;
  clearTimeout(timer);
  note.remove();
}

/** Return the response, or throw a Refusal. @param {string} method @param {string} path @param {Contents} contents */
export async function request(method, path, { key, json, body, unasked } = {}) {
  const headers = new Headers(key ? { Authorization: `Bearer ${encodeURIComponent(key)}` } : {});
  const secret = originSecret();
  if (secret) headers.set("Tablier-Secret", secret);
  if (json) headers.set("Content-Type", "application/json");
  const offline = { code: "offline", message: document.body.dataset.offline ?? "" };
  const answer = fetch(url(path), { method, headers, body: json ? JSON.stringify(json) : body }).catch(() => null);
  if (!unasked) void Promise.all([sending(answer), mention(answer)]);
  const response = await answer;
  if (response?.ok) return response;
  const { code, message } = (await response?.json().catch(() => null)) ?? offline;
  throw new Refusal(code, message);
}

/** @param {string} path @param {Contents} contents */
export const post = async (path, contents = {}) => (await request("POST", path, contents)).json();

/** @param {string} path */
export const get = async (path) => (await request("GET", path)).json();

/**
 * Run a task, and hand a refusal's sentence to `show`.
 * @param {() => Promise<unknown>} task
 * @param {(sentence: string) => void} show
 */
export async function trying(task, show) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    show(error.message);
  }
}

/** Run a task again and again while the server is away or busy.
 * @template T @param {() => Promise<T>} task @returns {Promise<T>} */
export async function patiently(task) {
  for (;;) {
    try {
      return await task();
    } catch (error) {
      if (!(error instanceof Refusal && PASSING.includes(error.code))) throw error;
      await new Promise((resolve) => setTimeout(resolve, AGAIN_MS));
    }
  }
}

/** Save a response as the file that it names. @param {string} path @param {Contents} contents */
export async function download(path, contents = {}) {
  const response = await request("GET", path, contents);
  const name = /"(.+)"/.exec(response.headers.get("Content-Disposition") ?? "")?.[1];
  save(await response.blob(), name ?? "");
}

/** @param {Blob} contents @param {string} name */
export function save(contents, name) {
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(contents), download: name }).click();
}

/** Download a match's record. @param {string} id */
export const exportRecord = (id) => download(`/api/matches/${id}/record`);

/** Return what ends a match's address. With cookies off, nothing else can keep its keys.
 * @param {{keys: (string | null)[], owner: string | null}} held */
export function keptInAddress({ keys, owner }) {
  const kept = navigator.cookieEnabled ? [] : [...keys, owner].filter(Boolean);
  return kept.length ? `#${kept.map((key) => `key=${key}`).join("&")}` : "";
}

/** Return the address of a match that has just been made.
 * @param {{id: string, keys: (string | null)[], owner: string | null}} made */
export const addressOf = (made) => `/match/${made.id}${keptInAddress(made)}`;
