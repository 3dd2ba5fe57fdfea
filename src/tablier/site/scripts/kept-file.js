/**
 * The database's file in IndexedDB, in blocks, so that a move writes only what it changed.
 * Opening it raises its epoch, and only the latest opener may write: a tab that wakes from being
 * frozen cannot undo what another has stored meanwhile.
 */

const BLOCK = 32_768;
const FORMAT = 1;

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const resultOf = (request) => new Promise((resolve, reject) => {
  request.onsuccess = () => resolve(request.result);
  request.onerror = () => reject(request.error);
});

/** @param {Uint8Array} one @param {Uint8Array} other @param {number} start */
function sameBlock(one, other, start) {
  const end = Math.min(start + BLOCK, one.length);
  if (end !== Math.min(start + BLOCK, other.length)) return false;
  const [a, b] = [one, other].map((bytes) => new Int32Array(bytes.buffer, start, (end - start) / 4));
  for (let at = 0; at < a.length; at += 1) if (a[at] !== b[at]) return false;
  return true;
}

export class KeptFile {
  /** As it is stored. */
  bytes = new Uint8Array();
  epoch = 0;
  /** The requests that were under way at the last save before it was opened. @type {string[]} */
  underWay = [];
  /** @type {IDBDatabase | null} */
  #database = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  async open() {
    await this.#transact(async (facts, blocks) => {
      this.epoch = ((await resultOf(facts.get("epoch"))) ?? 0) + 1;
      facts.put(this.epoch, "epoch");
      this.underWay = (await resultOf(facts.get("under way"))) ?? [];
      /** @type {Uint8Array[]} */
      const found = await resultOf(blocks.getAll());
      this.bytes = new Uint8Array(found.reduce((size, block) => size + block.length, 0));
      found.forEach((block, number) => this.bytes.set(block, number * BLOCK));
    });
  }

  /** Store all of these bytes or none. Resolves to false if another has opened the file since.
   * @param {Uint8Array<ArrayBuffer>} bytes @param {string[]} underWay */
  async save(bytes, underWay = []) {
    let ours = false;
    await this.#transact(async (facts, blocks) => {
      ours = (await resultOf(facts.get("epoch"))) === this.epoch;
      if (!ours) return;
      facts.put(underWay, "under way");
      for (let start = 0; start < bytes.length; start += BLOCK) {
        if (!sameBlock(bytes, this.bytes, start)) blocks.put(bytes.slice(start, start + BLOCK), start / BLOCK);
      }
      if (bytes.length < this.bytes.length) blocks.delete(IDBKeyRange.lowerBound(Math.ceil(bytes.length / BLOCK)));
    });
    if (ours) this.bytes = bytes;
    return ours;
  }

  /** @param {(facts: IDBObjectStore, blocks: IDBObjectStore) => Promise<void>} work */
  async #transact(work) {
    try {
      this.#database ??= await this.#connect();
      const transaction = this.#database.transaction(["facts", "blocks"], "readwrite", { durability: "strict" });
      const done = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      });
      const working = work(transaction.objectStore("facts"), transaction.objectStore("blocks"));
      await Promise.all([done, working.catch(() => transaction.error || transaction.abort())]);
    } catch (error) {
      this.#database?.close(); // Safari drops connections, and a new one may work
      this.#database = null;
      throw error;
    }
  }

  #connect() {
    const opening = indexedDB.open(this.name, FORMAT);
    opening.onupgradeneeded = () => ["facts", "blocks"].forEach((name) => opening.result.createObjectStore(name));
    return resultOf(opening);
  }
}
