// @ts-check
// Files as IndexedDB keeps them. A commit is one transaction, so a kill leaves all of a request's writes or none.

/**
 * @typedef {object} Stored A file or a folder.
 * @property {string} path
 * @property {boolean} isFolder
 * @property {number} size
 * @property {number} identity It stays the same when the file is renamed or written to.
 * @property {number} content The key of its pieces. It stays the same while bytes are only added.
 * @property {number} modified
 */
/** @typedef {{ content: number, from: number }} Stretch The bytes of a content from an offset on. */
/**
 * @typedef {object} Changes
 * @property {Stored[]} put
 * @property {string[]} removed
 * @property {(Stretch & { bytes: Uint8Array })[]} added
 * @property {number[]} dropped The contents that no file has any more.
 */

const [FILES, PIECES, CLOCK] = ["files", "pieces", "clock"];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {Stretch} stretch */
function piecesOf({ content, from }) {
  return IDBKeyRange.bound([content, from], [content, Infinity]);
}

export class Store {
  /** @type {?Promise<IDBDatabase>} */
  #database = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * Reads at one moment. `files` is null if the clock still stands at `known`.
   * @param {?number} known
   * @param {(files: ?Stored[]) => Stretch[]} wanted
   * @returns {Promise<{ clock: number, files: ?Stored[], pieces: (Stretch & { all: Uint8Array[] })[] }>}
   */
  read(known, wanted) {
    return this.#within("readonly", async (transaction) => {
      const clock = (await resultOf(transaction.objectStore(CLOCK).get(0))) ?? 0;
      const files = clock === known ? null : await resultOf(transaction.objectStore(FILES).getAll());
      /** @param {Stretch} stretch */
      const read = async (stretch) => ({
        ...stretch,
        all: await resultOf(transaction.objectStore(PIECES).getAll(piecesOf(stretch))),
      });
      return { clock, files, pieces: await Promise.all(wanted(files).map(read)) };
    });
  }

  /**
   * Whether it was written, which it is not if another tab has written since `known`. It resolves once that is on disk.
   * @param {number} known
   * @param {number} clock
   * @param {Changes} changes
   */
  commit(known, clock, { put, removed, added, dropped }) {
    return this.#within("readwrite", async (transaction) => {
      const [clocks, files, pieces] = [CLOCK, FILES, PIECES].map((name) => transaction.objectStore(name));
      if (((await resultOf(clocks.get(0))) ?? 0) !== known) return false;
      clocks.put(clock, 0);
      for (const path of removed) files.delete(path);
      for (const file of put) files.put(file, file.path);
      for (const content of dropped) pieces.delete(piecesOf({ content, from: 0 }));
      for (const { content, from, bytes } of added) pieces.put(bytes, [content, from]);
      return true;
    });
  }

  /**
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(transaction: IDBTransaction) => Promise<T>} work
   * @returns {Promise<T>}
   */
  async #within(mode, work) {
    try {
      const database = await (this.#database ??= this.#open());
      const transaction = database.transaction([FILES, PIECES, CLOCK], mode, { durability: "strict" });
      const ended = new Promise((resolve, reject) => {
        transaction.oncomplete = resolve;
        transaction.onabort = () => reject(transaction.error ?? new Error("the browser gave up the write"));
      });
      const done = work(transaction).catch((error) => {
        // What was put before a failure must not be committed without the rest.
        if (!transaction.error) transaction.abort();
        throw error;
      });
      return (await Promise.all([done, ended]))[0];
    } catch (error) {
      // Safari drops the connection of an app that has been in the background.
      this.#database = null;
      throw error;
    }
  }

  async #open() {
    const request = indexedDB.open(this.name, 1);
    request.onupgradeneeded = () => [FILES, PIECES, CLOCK].forEach((name) => request.result.createObjectStore(name));
    const database = await resultOf(request);
    database.onclose = database.onversionchange = () => {
      database.close();
      this.#database = null;
    };
    return database;
  }
}
