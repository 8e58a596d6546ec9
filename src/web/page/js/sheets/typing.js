// The line for typed commands: always there beside a keyboard, and in a sheet with the list of commands.

import { lineForm } from "../controls/line-form.js";
import { button, h, refill } from "../kit/dom.js";
import { toast } from "../kit/notice.js";
import { openSheet } from "../kit/sheet.js";
import { withCode } from "../kit/words.js";
import { shortcut } from "../shortcuts.js";
import { played } from "./done.js";

/** A field whose lines go to `enter`, unless they ask for help or are shortcuts. */
function commandForm(journal, enter, options) {
  const { input, element } = lineForm((line) => {
    const instead = /^help\b/i.test(line) ? () => openTyping(journal) : shortcut(journal, line);
    if (!instead) return enter(line);
    input.value = "";
    return instead();
  }, options);
  return { input, element };
}

export function typedLine(journal) {
  function then({ reply, view }) {
    input.value = "";
    // A line that was meant as play must not become a note unnoticed.
    if (view.recent.at(-1)?.commentary) toast(reply);
  }
  const { input, element } = commandForm(journal, (line) => journal.enter(line, { then }));
  // Typing anywhere types here, as at the prompt.
  const catchKey = ({ key, ctrlKey, metaKey, altKey, target }) => {
    const isText = key?.length === 1 && key !== " " && !ctrlKey && !metaKey && !altKey;
    if (isText && !target.closest("input, textarea, select, dialog")) input.focus();
  };
  addEventListener("keydown", catchKey, { signal: journal.signal });
  return h("div.typed", element);
}

export function openTyping(journal) {
  const [awaited, list] = [h("p.status"), h("div.commands")];
  let seen;
  function look() {
    seen = journal.view;
    refill(awaited, withCode(seen.question?.text ?? seen.status ?? ""));
  }
  // The sheet hides the game, so the line follows the entry that the sheet shows.
  const enter = (line) => journal.enter(line, { after: seen.latest, then: played }).then(look);
  const { input, element } = commandForm(journal, enter, { autofocus: true });

  function suggest() {
    const [first] = input.value.trim().toLowerCase().split(" ");
    const own = seen.offers.map(({ verb, about }) => ({ verb, about, example: verb }));
    const fitting = [...own, ...journal.common.commands].filter(
      ({ verb }) => verb.startsWith(first) && verb !== "photo",
    );
    const begin = (verb) => {
      input.value = `${verb} `;
      input.focus();
      suggest();
    };
    refill(
      list,
      fitting.map(({ verb, example, about }) =>
        button([h("code", example), h("small", withCode(about))], () => begin(verb), "listed"),
      ),
    );
  }
  input.addEventListener("input", suggest);
  look();
  suggest();
  const example = seen.is_refereed ? "Give an order" : "Say what happened";
  openSheet("Type a line", awaited, element, h("p.faint", `${example} in your own words, or use a command.`), list);
}
