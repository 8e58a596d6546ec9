// @ts-check
// Notes that are pasted but not saved. This device keeps them, so that neither a stray tap nor a reload loses them.

/** @import { SentenceView } from "wardiary-api" */

/** @typedef {Pick<SentenceView, "line" | "text" | "repeat">} Sentence */
/** @typedef {Sentence & { instead: string | null }} Settled */

/** @param {string} text */
const linesOf = (text) => text.split(/\r\n|\r|\n/);

/** @param {Sentence} sentence */
export const keyOf = ({ line, repeat, text }) => `${line} ${repeat} ${text}`;

export class NotesDraft {
  text = "";
  /** @type {Settled[]} */
  settled = [];
  /** Whether the doubts that are left are to be notes. */
  keepsDoubts = false;
  /** False if the device would not store them. */
  isKept = true;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `notes:${game}`;
    try {
      Object.assign(this, JSON.parse(localStorage.getItem(this.#key) ?? "{}"));
    } catch {
      this.isKept = false;
    }
  }

  /** What is sent to be read, or saved. */
  get body() {
    return { text: this.text, settled: this.settled, keep_doubts: this.keepsDoubts };
  }

  /** Takes a new text. What was settled goes with its line, if that is unchanged. @param {string} text */
  rewrite(text) {
    const [before, now] = [linesOf(this.text), linesOf(text)];
    this.settled = this.settled.flatMap((own) => {
      const words = before[own.line - 1];
      const copy = before.slice(0, own.line - 1).filter((other) => other === words).length;
      const line = now.flatMap((other, index) => (other === words ? [index + 1] : []))[copy];
      return line ? [{ ...own, line }] : [];
    });
    this.text = text;
    this.keepDoubts(false);
  }

  /** Adds to the text, unless it has these words already. @param {string} text */
  append(text) {
    if (!this.text.includes(text.trim())) this.rewrite([this.text.trimEnd(), text].filter(Boolean).join("\n\n"));
  }

  /** @param {Sentence} sentence */
  settlementOf(sentence) {
    return this.settled.find((own) => keyOf(own) === keyOf(sentence));
  }

  /**
   * @param {Sentence} sentence
   * @param {string | null | undefined} instead What to enter for it; null for a note; undefined for its own words.
   */
  settle(sentence, instead) {
    const { line, text, repeat } = sentence;
    this.settled = this.settled.filter((own) => keyOf(own) !== keyOf(sentence));
    if (instead !== undefined) this.settled.push({ line, text, repeat, instead });
    this.keepDoubts(false);
  }

  /** @param {boolean} keepsDoubts */
  keepDoubts(keepsDoubts) {
    this.keepsDoubts = keepsDoubts;
    const { text, settled } = this;
    try {
      if (text.trim()) localStorage.setItem(this.#key, JSON.stringify({ text, settled, keepsDoubts }));
      else localStorage.removeItem(this.#key);
      this.isKept = true;
    } catch {
      this.isKept = false;
    }
  }
}
