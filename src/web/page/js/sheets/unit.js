// One unit's conditions, name, place and stats.

import { button, chip, field, form, group, h, PLAIN_TYPING, refill } from "../kit/dom.js";
import { openSheet } from "../kit/sheet.js";
import { asWord, capitalised, oneLine, quoted } from "../kit/words.js";
import { done } from "./done.js";

const USUAL_TAGS = 10;
const FATES = ["destroyed", "routed", "captured", "withdrawn"];
const KINDS = ["troops", "person", "creature", "vehicle", "gun", "ship", "aircraft"];

export function openUnit(journal, id) {
  const current = () => journal.view.units.find((unit) => unit.id === id);
  const { name, kind, place, fate } = current();
  const conditions = h("div.chips.tight");
  const known = new Set([...current().tags, ...journal.view.used_tags, ...journal.common.tags.slice(0, USUAL_TAGS)]);

  function drawConditions() {
    const condition = (tag) => {
      const isOn = Boolean(current()?.tags.includes(tag));
      return chip(capitalised(tag), isOn, () =>
        journal.enter(`tag ${id} ${isOn ? "-" : "+"}${tag}`, { then: drawConditions }),
      );
    };
    return refill(conditions, [...known].map(condition));
  }

  const finish = (line) => journal.enter(line, { then: done });
  const change = (label, attributes, line) => {
    const input = h("input", { required: true, autocomplete: "off", ...attributes });
    const save = h("button", { "aria-label": `Save: ${label}` }, "Save");
    return form(() => finish(line(oneLine(input.value))), h("div.entry-row", field(label, input), save));
  };
  const leaving = FATES.map((own) => button(capitalised(own), () => finish(`remove ${id} ${own}`), "chip"));
  const kinds = KINDS.map((own) => chip(capitalised(own), own === kind, () => finish(`:kind ${id} ${own}`)));
  openSheet(
    name,
    group("Conditions", drawConditions()),
    fate
      ? button("Bring it back into play", () => finish(`return ${id}`))
      : group("Take it out of play", h("div.chips.tight", leaving)),
    change("Name", { value: name }, (text) => `rename ${id} ${quoted(text)}`),
    change("Place", { value: place, placeholder: "12,30 or the mill" }, (text) => `place ${id} ${asWord(text)}`),
    change("Set a stat", { placeholder: "morale 7", ...PLAIN_TYPING }, (text) => `set ${id} ${text}`),
    group("Kind", h("div.chips.tight", kinds)),
  );
}
