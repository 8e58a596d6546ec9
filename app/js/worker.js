// @ts-check
// Runs the engine on one request at a time, and answers only once what it wrote is on disk.

import { Disk } from "./disk.js";
import { Store } from "./store.js";

/** @import { Answer, Asked, FromWorker } from "./lane.js" */

/** @type {{ lane: string, store: string }} */
const { lane, store } = JSON.parse(self.name);
const disk = new Disk(new Store(store));
Object.assign(globalThis, {
  disk,
  /** @type {(isRefusal: boolean, type: string, bytes: Uint8Array<ArrayBuffer>) => Answer} */
  answerOf: (isRefusal, type, bytes) => ({ isRefusal, type, bytes }),
  /** @type {(stage: string, done: number, all: number) => void} */
  tellProgress: (stage, done, all) => tell({ progress: { stage, done, all } }),
});

const engineFile = new URL(`wardiary_${lane === "play" ? "play" : "whole"}.js`, import.meta.url);
const loaded = import(engineFile.href);
/** It remembers the journals that it has read, so it must go whenever its writes do. @type {any} */
let engine = null;
let lastJournal = "";

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message, { transfer: "answer" in message ? [message.answer.bytes.buffer] : [] });
}

/**
 * The files that a request will most likely read. Any other costs a second run.
 * @param {Asked} asked
 * @returns {(file: string) => boolean}
 */
function likelyFiles({ method, path, search }) {
  const journal = decodeURIComponent(/^journals\/([^/]+)/.exec(path)?.[1] ?? "");
  lastJournal = journal || lastJournal;
  if (/^(journals|armies|record)$/.test(path) && method === "GET") return (file) => /^[^/]+\.jsonl$/.test(file);
  // A game's photos are in a folder whose name begins as the journal's does.
  if (/\/(report\/file|copy)$/.test(path)) return (file) => file.startsWith(journal.replace(/\.[^.]*$/, ""));
  const named = [...new URLSearchParams(search).values()];
  return (file) => file === lastJournal || named.includes(file.slice(file.lastIndexOf("/") + 1));
}

/**
 * A request is run again if it lacked a file, or if another tab wrote first. Until its commit, it leaves no trace.
 * @param {Asked & { module: WebAssembly.Module }} asked
 * @returns {Promise<FromWorker>}
 */
async function run(asked) {
  await (await loaded).default({ module_or_path: asked.module });
  const isLikely = likelyFiles(asked);
  const body = asked.body instanceof Blob ? new Uint8Array(await asked.body.arrayBuffer()) : new TextEncoder().encode(asked.body);
  /** @type {string[]} */
  const missed = [];
  for (;;) {
    // One that misses a second file of a folder is probably going through all of it.
    const folders = missed.length > 1 ? missed.map((file) => file.slice(0, file.lastIndexOf("/") + 1)).filter(Boolean) : [];
    await disk.catchUp((file) => isLikely(file) || missed.includes(file) || folders.some((own) => file.startsWith(own)));
    engine ??= (await loaded).engine();
    /** The name of another lane, if the request is not for this one. @type {Answer | string} */
    const answer = engine.route(asked.method, `/${asked.path}`, asked.search, body);
    if (typeof answer === "string") return { lane: answer };
    const { isChanged } = disk;
    if (disk.missed.size === 0 && (!isChanged || (await disk.commit()))) return { answer, isChanged };
    missed.push(...disk.missed);
    if (isChanged) disk.discard();
    engine.free();
    engine = null;
  }
}

// After a fault the lane ends this worker, and so forgets whatever it had half done.
addEventListener("message", ({ data }) =>
  run(data).then(tell, (error) => tell({ fault: { name: error?.name, message: error?.message ?? String(error) } })),
);
