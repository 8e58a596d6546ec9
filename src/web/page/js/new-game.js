// Starting a game: which one, who rolls, and its options.

import { link } from "./address.js";
import { post, requestId } from "./api.js";
import { checkbox, field, fill, form, group, h, PLAIN_TYPING } from "./kit/dom.js";
import { backLink } from "./kit/icons.js";
import { showFailure } from "./kit/notice.js";
import { spelt, withCode } from "./kit/words.js";

export function newGameScreen(games) {
  const request = requestId();
  const title = h("input", { maxlength: 200, autocomplete: "off" });
  const seed = h("input", { placeholder: "Random", ...PLAIN_TYPING });
  const dice = whoDoes();
  const cards = whoDoes();
  const details = h("div.stack");
  let game, options;

  function choose(chosen) {
    game = chosen;
    options = game.options.map(optionField);
    title.placeholder = game.name;
    const seedField = field("Seed", seed, "The same seed and the same moves give the same game.");
    fill(
      details,
      field("Title", title),
      h("div.pair", field("Who rolls?", dice), game.has_cards && field("Who draws?", cards)),
      h(
        "details",
        h("summary", "Options"),
        h(
          "div.stack",
          options.map((option) => option.element),
          seedField,
        ),
      ),
    );
  }

  async function start() {
    const changed = options.filter((option) => option.read() !== option.usual);
    const body = {
      game: game.id,
      title: title.value,
      seed: seed.value.trim() || null,
      dice: dice.value,
      cards: game.has_cards ? cards.value : null,
      options: Object.fromEntries(changed.map((option) => [option.name, option.read()])),
    };
    await post("journals", { request }, body).then(
      ({ name }) => location.replace(link({ journal: name })),
      (error) => showFailure(error, { heading: "Not started" }),
    );
  }

  const choice = (own, index) => {
    if (own.problem) return h("p.card.warning", `${own.name} cannot be played: ${own.problem}`);
    const input = h("input", {
      type: "radio",
      name: "game",
      value: own.id,
      checked: !index,
      onchange: () => choose(own),
    });
    return h("label.card.option", input, h("span", h("strong", own.name), h("small", own.about)));
  };
  choose(games[0]);
  return h(
    "main.page",
    h("header.row", backLink(link()), h("h1", "New game")),
    form(start, group("Game", h("div.games", games.map(choice))), details, h("div.foot", h("button.primary", "Start"))),
  );
}

function whoDoes() {
  return h("select", h("option", { value: "table" }, "Me"), h("option", { value: "auto" }, "wardiary"));
}

function optionField({ name, value, choices, range, about }) {
  const option = { name, usual: String(value) };
  if (typeof value === "boolean") {
    const { input, element } = checkbox(h("span", spelt(name), h("small", withCode(about))), value);
    return { ...option, element, read: () => String(input.checked) };
  }
  const input = choices.length
    ? h(
        "select",
        choices.map((word) => h("option", { value: word, selected: word === value }, spelt(word))),
      )
    : h("input", { value, type: typeof value === "number" ? "number" : "text", min: range?.[0], max: range?.[1] });
  return { ...option, element: field(spelt(name), input, withCode(about)), read: () => input.value };
}
