// @ts-check
// A worker, and the requests that wait for it. Play has one to itself, so that no picture or report holds up a tap.

/** @typedef {{ method: string, path: string, search: string, body: Blob | string }} Asked */
/** @typedef {{ isRefusal: boolean, type: string, bytes: Uint8Array<ArrayBuffer> }} Answer */
/** @typedef {{ answer: Answer, isChanged: boolean } | { lane: string }} Outcome A request may belong to another lane. */
/** @typedef {{ stage: string, done: number, all: number }} Progress */
/** @typedef {Outcome | { progress: Progress } | { fault: { name: string, message: string } }} FromWorker */

/** The engine's memory never shrinks, so a worker is ended once it has been idle so long. Play's never is. */
const IDLE_MS = { play: 0, pictures: 20_000, long: 1000 };
/** It is also ended once so many bytes have gone in and out, since a browser is slow to collect a worker's garbage. */
const MOST_BYTES = 2_000_000;

/** Apps under different paths of one host share its storage. */
export const STORE = `wardiary ${new URL(".", location.href).pathname}`;

/** Two workers run the whole engine, and share one copy of its code. @type {Map<string, Promise<WebAssembly.Module>>} */
const engines = new Map();

/** @param {string} name */
function compiled(name) {
  const module = engines.get(name) ?? WebAssembly.compileStreaming(fetch(new URL(`wardiary_${name}_bg.wasm`, import.meta.url)));
  engines.set(name, module);
  module.catch(() => engines.delete(name));
  return module;
}

export class Lane {
  /** @type {?Worker} */
  #worker = null;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #idle;
  #bytes = 0;

  /** @param {"play" | "pictures" | "long"} name */
  constructor(name) {
    this.name = name;
  }

  /**
   * @param {Asked} asked
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  ask(asked, signal) {
    const outcome = this.#queue.then(() => this.#run(asked, signal));
    this.#queue = outcome.then(
      (own) => {
        this.#bytes += (asked.body instanceof Blob ? asked.body.size : 0) + ("answer" in own ? own.answer.bytes.length : 0);
        if (this.name !== "play" && this.#bytes > MOST_BYTES) this.#end();
      },
      () => this.#end(),
    );
    return outcome;
  }

  /**
   * @param {Asked} asked
   * @param {AbortSignal} [signal]
   * @returns {Promise<Outcome>}
   */
  #run(asked, signal) {
    clearTimeout(this.#idle);
    const name = JSON.stringify({ lane: this.name, store: STORE });
    const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module", name }));
    const done = new AbortController();
    /** @type {Promise<Outcome>} */
    const outcome = new Promise((resolve, reject) => {
      const listening = { signal: done.signal };
      /** @param {MessageEvent<FromWorker>} event */
      const hear = ({ data }) => {
        if ("progress" in data) dispatchEvent(new CustomEvent("workprogress", { detail: data.progress }));
        else if ("fault" in data) reject(Object.assign(new Error(), data.fault));
        else resolve(data);
      };
      worker.addEventListener("message", hear, listening);
      worker.addEventListener("error", () => reject(new TypeError("the engine could not be loaded")), listening);
      if (this.name === "long") {
        if (signal?.aborted) return reject(signal.reason);
        signal?.addEventListener("abort", () => reject(signal.reason), listening);
      }
      compiled(this.name === "play" ? "play" : "whole").then((module) => worker.postMessage({ ...asked, module }), reject);
    });
    return outcome.finally(() => {
      done.abort();
      if (this.name !== "play") this.#idle = setTimeout(() => this.#end(), IDLE_MS[this.name]);
    });
  }

  #end() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#bytes = 0;
  }
}
