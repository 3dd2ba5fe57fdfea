/** The match's WebSocket, which opens again by itself whenever it is lost. */

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 3000;

export class Socket {
  /** @type {WebSocket | null} */
  #socket = null;
  #wait = FIRST_WAIT_MS;
  #timer = 0;
  #ended = false;

  /**
   * @param {string} path
   * @param {{opened: () => void, heard: (message: any) => void, lost: () => void}} listener
   */
  constructor(path, listener) {
    this.address = `${location.origin.replace(/^http/, "ws")}${path}`;
    this.listener = listener;
    // Leaving must close it even if the page is kept for the back button: that stops the bots.
    addEventListener("pagehide", () => this.#drop());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#open());
    addEventListener("online", () => this.#open());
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

  #open() {
    this.#drop();
    if (this.#ended) return;
    const socket = (this.#socket = new WebSocket(this.address));
    socket.onopen = () => this.listener.opened();
    socket.onmessage = ({ data }) => {
      this.#wait = FIRST_WAIT_MS;
      this.listener.heard(JSON.parse(data));
    };
    socket.onclose = () => {
      this.listener.lost();
      this.#timer = setTimeout(() => this.#open(), this.#wait);
      this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
    };
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }
}
