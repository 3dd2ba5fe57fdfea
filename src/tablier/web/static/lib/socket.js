/** The match's WebSocket, which opens again by itself whenever it is lost. */

import { connect } from "./addresses.js";

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;
const [PING_MS, SILENCE_MS] = [20_000, 8000]; // a line that does not answer in time is dead

/** @param {string | Blob | BufferSource} data */
async function read(data) {
  if (typeof data === "string") return JSON.parse(data);
  return new Response(new Response(data).body?.pipeThrough(new DecompressionStream("deflate"))).json();
}

export class Socket {
  /** @type {import("./addresses.js").Line | null} */
  #socket = null;
  #wait = FIRST_WAIT_MS;
  #timer = 0;
  #silence = 0;
  #ended = false;
  #reading = Promise.resolve();

  /**
   * @param {string} path
   * @param {{opened: () => void, heard: (message: any) => void, lost: () => void}} listener
   */
  constructor(path, listener) {
    this.path = path;
    this.listener = listener;
    // Leaving must close it even if the page is kept for the back button: that stops the bots.
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#open());
    addEventListener("online", () => this.#open());
    addEventListener("offline", () => this.#ping());
    document.addEventListener("visibilitychange", () => document.hidden || this.#ping());
    setInterval(() => this.#ping(), PING_MS);
    this.#open();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  end() {
    this.#ended = true;
    this.#drop();
  }

  /** Close it, and open it again later. @param {number} ms */
  pause(ms) {
    this.#drop();
    this.#timer = setTimeout(() => this.#open(), ms);
  }

  #ping() {
    if (!this.#socket || this.#silence) return;
    this.send({ type: "ping" });
    this.#silence = setTimeout(() => this.#lose(), SILENCE_MS);
  }

  #lose() {
    this.listener.lost();
    this.pause(this.#wait * (1 + Math.random() / 2)); // so that a crowd does not return at once
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
  }

  #open() {
    this.#drop();
    if (this.#ended) return;
    const socket = (this.#socket = connect(this.path));
    socket.onopen = () => this.listener.opened();
    socket.onmessage = ({ data }) => {
      this.#wait = FIRST_WAIT_MS;
      clearTimeout(this.#silence);
      this.#silence = 0;
      this.#reading = this.#reading.then(async () => this.listener.heard(await read(data))).catch(reportError);
    };
    socket.onclose = () => this.#lose();
  }

  #drop() {
    clearTimeout(this.#timer);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
