// One open journal: its latest view, the writes to it, and the watch for other people's.

import { get, post, requestId } from "./api.js";
import { clearNotices, showDoubt, showFailure } from "./kit/notice.js";

const RETRY_MS = 1500;
const LONGEST_WAIT_MS = 30_000;
const LONGEST_WRITE_MS = 12_000;

export class Journal extends EventTarget {
  /** False while wardiary cannot be reached. */
  isConnected = true;
  /** @type {import("wardiary-api").GameView} */
  view;
  /** @type {import("wardiary-api").Vocabulary} */
  common;
  /** @type {string} */
  name;
  /** Aborted when the game is closed. @type {AbortSignal} */
  signal;
  #writes = Promise.resolve();
  #photos = new Map();

  /** It is watched until `signal` is aborted. */
  static async open(name, signal) {
    const path = `journals/${encodeURIComponent(name)}`;
    const [view, common] = await Promise.all([get(path), get("commands")]);
    const journal = Object.assign(new Journal(), { name, path, view, common, signal });
    signal.addEventListener("abort", () => journal.#photos.forEach((url) => url.then(URL.revokeObjectURL, () => {})));
    journal.#watch();
    return journal;
  }

  /** Calls `listener` with the view now, and after each change. */
  subscribe(listener) {
    this.addEventListener("change", () => listener(this.view));
    listener(this.view);
  }

  get(route, query, options) {
    return get(`${this.path}/${route}`, query, options);
  }

  ask(route, query, body) {
    return post(`${this.path}/${route}`, query, body);
  }

  viewAt(at) {
    return get(this.path, { at });
  }

  photoUrl(file) {
    if (!this.#photos.has(file)) {
      const url = this.get("photos", { file }, { read: "blob" }).then(URL.createObjectURL);
      this.#photos.set(file, url);
      url.catch(() => this.#photos.delete(file));
    }
    return this.#photos.get(file);
  }

  /** Enters a line, as the prompt would. */
  enter(line, options = {}) {
    const overrule = () => this.enter(`force ${line}`, options);
    const settle = (reading) => this.enter(reading.line, options);
    return this.write("lines", { line }, { ...options, overrule, settle });
  }

  /**
   * Writes, after any writes before it. A failure is shown, with a way to try again, and gives null.
   * `then` gets the answer, whichever try brings it. `after` is the entry to follow: by default, the latest seen.
   */
  write(route, body, options = {}) {
    const written = this.#writes.then(() => this.#send(route, body, options));
    this.#writes = written.catch(showFailure);
    return written;
  }

  async #send(route, body, options) {
    const { after = this.view.latest, request = requestId(), query, then, overrule, settle } = options;
    clearNotices();
    let answer;
    try {
      const limit = body instanceof Blob ? undefined : AbortSignal.timeout(LONGEST_WRITE_MS);
      answer = await post(`${this.path}/${route}`, { ...query, after, request }, body, limit);
    } catch (error) {
      if (settle && error.readings?.length) {
        showDoubt(error, settle);
        return null;
      }
      if (error.kind === "stale") await get(this.path).then((view) => this.#adopt(view), showFailure);
      // With the same request id, trying again cannot enter it twice.
      const again = ["Try again", () => this.write(route, body, { ...options, after, request })];
      const way = { offline: again, file: again, rule: overrule && ["Overrule", overrule] }[error.kind];
      showFailure(error, { heading: error.kind === "offline" ? "This may not be saved" : "Not saved", way });
      return null;
    }
    this.#adopt(answer.view);
    then?.(answer);
    return answer;
  }

  /** Answers can cross on the way, so an older view is dropped unless it is known to be the newer news. */
  #adopt(view, isNews = false) {
    if (view.latest === this.view.latest || (view.written < this.view.written && !isNews)) return;
    this.view = view;
    this.dispatchEvent(new Event("change"));
  }

  #setConnected(isConnected) {
    if (this.isConnected === isConnected) return;
    this.isConnected = isConnected;
    this.dispatchEvent(new Event("change"));
  }

  async #watch() {
    let wait = new AbortController();
    // A phone that has slept may hold a dead connection, so waking starts a new one.
    const restart = () => wait.abort("restart");
    document.addEventListener("visibilitychange", restart, { signal: this.signal });
    addEventListener("online", restart, { signal: this.signal });
    this.signal.addEventListener("abort", restart);
    while (!this.signal.aborted) {
      const { signal } = (wait = new AbortController());
      // Browsers allow few connections to one server, so a tab that is out of sight holds none.
      if (document.hidden) {
        await new Promise((resolve) => signal.addEventListener("abort", resolve));
        continue;
      }
      const [after, timer] = [this.view.latest, setTimeout(() => wait.abort(), LONGEST_WAIT_MS)];
      try {
        const view = await (this.isConnected
          ? this.get("next", { after }, { signal })
          : get(this.path, {}, { signal }));
        this.#setConnected(true);
        if (view) this.#adopt(view, after === this.view.latest);
      } catch {
        if (signal.reason === "restart") continue;
        this.#setConnected(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } finally {
        clearTimeout(timer);
      }
    }
  }
}
