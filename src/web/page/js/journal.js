// One open journal: its latest view, the writes to it, and the watch for other people's.

import { get, post, requestId } from "./api.js";
import { signature } from "./device.js";
import { clearNotices, showDoubt, showFailure } from "./kit/notice.js";

const RETRY_MS = 1500;
const LONGEST_WAIT_MS = 30_000;
const LONGEST_WRITE_MS = 12_000;
/** A sheet may have been open for this many views. */
const REMEMBERED_VIEWS = 500;

export class Journal extends EventTarget {
  /** Why the game cannot be reached, while it cannot. @type {?import("./api.js").Failure} */
  trouble = null;
  /** @type {import("wardiary-api").GameView} */
  view;
  /** @type {import("wardiary-api").Vocabulary} */
  common;
  /** @type {string} */
  name;
  /** Aborted when the game is closed. @type {AbortSignal} */
  signal;
  #writes = Promise.resolve();
  /** The entry that play had reached in each view, by its `latest`. */
  #heads = new Map();

  /** It is watched until `signal` is aborted. */
  static async open(name, signal) {
    const path = `journals/${encodeURIComponent(name)}`;
    const [view, common] = await Promise.all([get(path), get("commands")]);
    const journal = Object.assign(new Journal(), { name, path, view, common, signal });
    journal.#heads.set(view.latest, view.entry);
    journal.#watch();
    return journal;
  }

  /** What files that are made of it are named after. */
  get stem() {
    return this.name.replace(/\.[^.]*$/, "");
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

  /**
   * Enters a line, as the prompt would. `seen` is the view that the player acted on: what others have entered since
   * is no obstacle unless it conflicts.
   */
  enter(line, { seen, ...options } = {}) {
    const after = seen?.latest ?? options.after;
    const overrule = () => this.enter(`force ${line}`, { ...options, after });
    const settle = (reading, { kind }) =>
      this.enter(reading.line, kind === "stale" ? { ...options, after: undefined, isInsisted: true } : { ...options, after });
    const body = (latest) => ({ line, by_map: true, seen: options.isInsisted ? undefined : this.#heads.get(latest) });
    return this.write("lines", body, { ...options, after, overrule, settle });
  }

  /**
   * Writes, after any writes before it. A failure is shown, with a way to try again, and gives null.
   * `then` gets the answer, whichever try brings it. `after` is the entry to follow: by default, the latest seen.
   * `body` may be a function of that. `whenStale` deals with play having gone on, which is otherwise a failure.
   */
  write(route, body, options = {}) {
    const written = this.#writes.then(() => this.#send(route, body, options));
    const all = (this.#writes = written.catch(showFailure));
    document.body.dataset.writing = "";
    all.then(() => all === this.#writes && delete document.body.dataset.writing);
    return written;
  }

  async #send(route, body, options) {
    const { after = this.view.latest, request = requestId(), query, then, overrule, settle } = options;
    const content = typeof body === "function" ? body(after) : body;
    const ticket = { ...query, after, request, ...signature() };
    const patience = new AbortController();
    // `AbortSignal.timeout` needs iOS 16.
    const timer = content instanceof Blob ? undefined : setTimeout(() => patience.abort(), LONGEST_WRITE_MS);
    clearNotices();
    let answer;
    try {
      answer = await post(`${this.path}/${route}`, ticket, content, patience.signal);
    } catch (error) {
      if (error.kind === "stale") await this.refresh();
      // With the same request id, trying again cannot enter it twice.
      const again = ["Try again", () => this.write(route, content, { ...options, after, request })];
      const way = { offline: again, file: again, rule: overrule && ["Overrule", overrule] }[error.kind];
      if (settle && error.readings?.length) showDoubt(error, (reading) => settle(reading, error));
      else if (error.kind === "stale" && options.whenStale) options.whenStale();
      else showFailure(error, { heading: error.kind === "offline" ? "This may not be saved" : "Not saved", way });
      return null;
    } finally {
      clearTimeout(timer);
    }
    this.#adopt(answer.view);
    this.dispatchEvent(new Event("wrote"));
    then?.(answer);
    return answer;
  }

  refresh() {
    return get(this.path).then((view) => this.#adopt(view), showFailure);
  }

  /** Answers can cross on the way, so an older view is dropped unless it is known to be the newer news. */
  #adopt(view, isNews = false) {
    if (view.latest === this.view.latest || (view.written < this.view.written && !isNews)) return;
    this.view = view;
    this.#heads.set(view.latest, view.entry);
    if (this.#heads.size > REMEMBERED_VIEWS) this.#heads.delete(this.#heads.keys().next().value);
    this.dispatchEvent(new Event("change"));
  }

  #setTrouble(trouble) {
    if (this.trouble?.message === trouble?.message) return;
    this.trouble = trouble;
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
        const view = await (this.trouble ? get(this.path, {}, { signal }) : this.get("next", { after }, { signal }));
        this.#setTrouble(null);
        if (view) this.#adopt(view, after === this.view.latest);
      } catch (error) {
        if (signal.reason === "restart") continue;
        this.#setTrouble(error);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      } finally {
        clearTimeout(timer);
      }
    }
  }
}
