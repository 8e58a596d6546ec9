// Adding forces: a unit at a time, or a whole roster.

import { button, field, fill, form, h, PLAIN_TYPING } from "../kit/dom.js";
import { showFailure, toast } from "../kit/notice.js";
import { oneLine, quoted } from "../kit/words.js";
import { closeSheet, openSheet } from "../kit/sheet.js";

export function musterForms(journal) {
  const name = h("input", { required: true, placeholder: "1 Section", autocomplete: "off" });
  const side = h("input", { required: true, placeholder: "British", autocomplete: "off" });
  const men = h("input", { type: "number", min: 0, inputmode: "numeric", placeholder: "8" });
  const stats = h("input", { placeholder: "morale=7 type=rifles", ...PLAIN_TYPING });
  const sides = h("div.chips.tight");

  async function add() {
    const ids = await journal.get("ids", { unit: oneLine(name.value), side: oneLine(side.value) }).catch(showFailure);
    if (!ids) return;
    if (ids.is_new_side && !(await journal.enter(`side ${ids.side} ${quoted(side.value)}`))) return;
    const words = [ids.unit, quoted(name.value), `side=${ids.side}`, men.value && `men=${men.value}`];
    // "morale 7" is what a player writes who has not seen a command line.
    const more = oneLine(stats.value).replace(/(^|\s)([\p{L}_-]+):? (-?\d+),?(?=\s|$)/gu, "$1$2=$3");
    const then = ({ reply }) => {
      toast(reply);
      name.value = "";
      name.focus();
    };
    await journal.enter(oneLine(`unit ${words.join(" ")} ${more}`), { then });
  }

  const entry = form(
    add,
    h("div.pair", field("Unit's name", name), field("Side", side)),
    sides,
    h("div.pair.uneven", field("Men", men), field("Other stats", stats)),
    h(
      "div.row",
      button("Import a roster", () => openRoster(journal)),
      h("button.primary", "Add unit"),
    ),
  );
  const isBare = journal.view.units.length === 0 || (!journal.view.is_refereed && journal.view.turn === 0);
  return {
    element: h("details.card", { open: isBare }, h("summary", "Add forces"), entry),
    show: (view) =>
      fill(
        sides,
        view.sides.map((own) => button(own.name, () => (side.value = own.name), "chip", { "data-side": own.colour })),
      ),
  };
}

export function openRoster(journal) {
  const text = h("textarea", {
    rows: 6,
    placeholder: "Name,Side,Men,Morale\n1 Section,British,8,7\nMG team,German,3,8",
    ...PLAIN_TYPING,
  });
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,.md,text/*" });
  const then = ({ reply, notes }) =>
    openSheet(
      "Roster imported",
      h("p", reply),
      notes.map((note) => h("p.faint", note)),
      button("Done", closeSheet, "primary"),
    );
  const send = () => journal.write("roster", file.files[0] ?? new Blob([text.value]), { then });
  openSheet(
    "Import a roster",
    form(
      send,
      field("Paste it from a spreadsheet", text, "One unit to a line, under a header. Other columns become stats."),
      field("Or choose a CSV file", file),
      h("button.primary", "Import"),
    ),
  );
}
