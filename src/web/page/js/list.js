// The first screen: the journals in the folder.

import { link } from "./address.js";
import { h } from "./kit/dom.js";
import { capitalised, turnName } from "./kit/words.js";

export function listScreen({ journals, only }) {
  return h(
    "main.page",
    h("header.masthead", h("h1", "wardiary"), h("p.faint", "The diary of your tabletop games")),
    journals.length ? journals.map(journalCard) : h("p.empty", "There are no games in this folder yet."),
    !only && h("div.foot", h("a.button.primary", { href: link({ screen: "new" }) }, "New game")),
  );
}

function journalCard({ name, title, game, day, turn, result, problem }) {
  if (problem) return h("div.card", h("h2", title), h("p.warning", capitalised(problem)));
  const date = new Date(`${day}T12:00`).toLocaleDateString(undefined, { dateStyle: "medium" });
  return h(
    "a.card.journal",
    { href: link({ journal: name }) },
    h("h2", title),
    h("p.faint", `${game} · ${date} · ${name}`),
    result ? h("p", result) : h("p", h("span.pill.live", `In play · ${turnName(turn)}`)),
  );
}
