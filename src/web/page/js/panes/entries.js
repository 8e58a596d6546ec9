// Entries as a list, turn by turn. Tapping one opens that moment.

import { button, h } from "../kit/dom.js";
import { spelt, turnName, withCode } from "../kit/words.js";
import { openMoment } from "../sheets/moment.js";

const SOURCES = { seed: "by wardiary", reused: "reused", policy: "autoplay" };

export function entryList(journal, entries, { intro } = {}) {
  // A photo that was moved or captioned again is shown once, as it now is.
  const latest = new Map(entries.map((entry) => [entry.commentary?.file, entry]));
  const shown = entries.filter(({ commentary, n }) => !commentary?.file || latest.get(commentary.file).n === n);
  const item = (entry, index) => [
    entry.turn !== shown[index - 1]?.turn && h("h3.turn", turnName(entry.turn)),
    button(entryWords(journal, entry, shown[index - 1]), () => openMoment(journal, entry.n), "entry", {
      value: entry.n,
    }),
  ];
  return h("div.entries", intro && h("p.intro", intro), shown.map(item));
}

/** A sentence that made several entries is shown once, if `before` is the entry above. */
export function entryWords(journal, { n, input, sentence, answers, source, said, commentary }, before) {
  const number = h("span.number", n);
  if (commentary) {
    const { kind, file, text, about } = commentary;
    const where = about && (about.startsWith("turn:") ? turnName(Number(about.slice(5))) : `Entry ${about}`);
    const remark = [kind === "memo" && "Private", where].filter(Boolean).join(" · ");
    return [number, h("span", file && photo(journal, file, text), text && h("q", text), remark && h("small", remark))];
  }
  const typed = [answers && `${spelt(answers)}: `, h("b", sentence || input), SOURCES[source] && ` (${SOURCES[source]})`];
  const isRepeat = sentence && said && sentence === before?.sentence;
  return [number, h("span", !isRepeat && h("small", typed), said && h("span.said", withCode(said)))];
}

export function photo(journal, file, caption) {
  const image = h("img.photo", { alt: caption || "A photo of the game" });
  journal.photoUrl(file).then(
    (url) => (image.src = url),
    (error) => image.replaceWith(h("small.warning", `The photo cannot be shown: ${error.message}`)),
  );
  return image;
}
