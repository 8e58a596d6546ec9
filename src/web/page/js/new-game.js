// @ts-check
// Starting a game: first which one, and then its name, who rolls and its options.

/** @import { GameListing, Started } from "wardiary-api" */
/** @typedef {Extract<GameListing, { about: string }>} Playable */

import { address, link } from "./address.js";
import { get, post, requestId } from "./api.js";
import { optionField } from "./controls/options.js";
import { signature } from "./device.js";
import { button, field, fill, form, h, PLAIN_TYPING, settle } from "./kit/dom.js";
import { filePicker, LARGEST } from "./kit/files.js";
import { backLink, icon, iconButton } from "./kit/icons.js";
import { clearNotices, showFailure } from "./kit/notice.js";
import { capitalised, oneLine, withQuotes } from "./kit/words.js";
import { pathOf } from "./shelved.js";

const OWN_GAME = "My own game, any rules";

/** @param {GameListing[]} games The first has no referee. @returns {HTMLElement} */
export function newGameScreen(games) {
  const page = h("main.page");
  /** The earlier battle whose survivors go on. */
  const { from } = address();
  const request = requestId();
  const title = h("input", { maxlength: 200, autocomplete: "off", enterkeyhint: "go" });
  const own = /** @type {Playable} */ (games[0]);

  /** @param {HTMLElement} back @param {string} name @param {...unknown} content */
  function step(back, name, ...content) {
    const heading = h("h1", { tabindex: -1 }, name);
    clearNotices();
    fill(page, h("header.step", back, heading), content);
    if (!page.isConnected) return;
    settle(page);
    heading.focus();
    scrollTo(0, 0);
  }

  function pickGame() {
    const [fromFiles, builtIn] = [true, false].map((isFromFile) =>
      games.slice(1).filter((game) => ("problem" in game || game.is_from_file) === isFromFile),
    );
    const asBefore = {
      ...own,
      id: "",
      name: "The same rules",
      options: [],
      about: "With the same options and tables.",
    };
    const about = "Play by your own rulebook, with your own dice. wardiary keeps the record and writes the report.";
    step(
      backLink(link()),
      from ? "The next battle" : "New game",
      from && h("p", "The survivors go on, with their losses. By which rules?"),
      from ? choice(asBefore.name, asBefore.about, () => describe(asBefore), "first") : null,
      choice(OWN_GAME, about, () => describe(own), from ? "" : "first"),
      h("h2.lesser", "Or let wardiary teach and referee a game"),
      h("div.games", builtIn.map(listing)),
      fromFiles.length > 0 && [h("h2.lesser", "From your files"), h("div.games", fromFiles.map(listing))],
      h("div.row.others", filePicker("Add a rule pack or house rules from a file", LARGEST.rules, addRules, "bare")),
    );
  }

  /** @param {GameListing} game */
  function listing(game) {
    if ("problem" in game) return h("p.card.warning", withQuotes(`A file of rules has a mistake. ${game.problem}`));
    const earlier = games.slice(0, games.indexOf(game));
    const twins = earlier.filter((other) => "about" in other && other.is_from_file && other.name === game.name).length;
    const isEdited = game.is_from_file && earlier.some((other) => other.name === game.name);
    const name = isEdited ? `${game.name}, edited${twins ? ` (${twins + 1})` : ""}` : game.name;
    return choice(name, (game.is_from_file && game.house.at(-1)) || game.about, () => describe(game));
  }

  /** @param {File} file */
  async function addRules(file) {
    const { game, warnings } = await post("games", { file: file.name }, file);
    if (!games.some(({ id }) => id === game.id)) games.push(game);
    if ("problem" in game) pickGame();
    else describe(game, warnings);
  }

  /** @param {Playable} game @param {string[]} warnings */
  function describe(game, warnings = []) {
    const isOwn = game === own;
    const options = game.options.map(optionField);
    const [dice, cards] = [whoDoes(false), whoDoes(game.has_special_cards)];
    const played = h("input", { type: "date" });
    const rules = h("input", { autocomplete: "off", placeholder: "Our club rules" });
    const luck = h("input", PLAIN_TYPING);
    const rollers = h("div.pair", field("Who rolls?", dice), game.has_cards && field("Who draws?", cards));
    const unnamed = isOwn || !game.id ? `Battle of ${today()}` : game.name;
    title.placeholder = unnamed;

    async function start() {
      const body = {
        game: game.id,
        title: title.value.trim() || unnamed,
        seed: luck.value.trim() || null,
        dice: dice.value,
        cards: game.has_cards ? cards.value : null,
        options: Object.fromEntries(options.flatMap((option) => option.change())),
        played: played.value || null,
        from,
      };
      try {
        const started = await post("journals", { request }, body);
        if (rules.value.trim()) await nameRules(started.name, rules.value, request);
        begin(started, isOwn);
      } catch (error) {
        showFailure(/** @type {any} */ (error), { heading: "Not started" });
      }
    }

    const more = [
      isOwn && rollers,
      field("Day it was played", played, "If you are writing up an earlier game."),
      field("A word, to play it again", luck, "With the same word and the same moves, wardiary rolls the same dice."),
    ];
    step(
      iconButton("back", "Pick another game", pickGame),
      isOwn ? OWN_GAME : game.name,
      h("p", isOwn ? "Give it a name if you like. Next you will say who is fighting." : game.about),
      warnings.map((warning) => h("p.warning", withQuotes(capitalised(warning)))),
      form(
        start,
        field("Name of the battle", title, "It heads the report. You can change it later."),
        isOwn ? field("The rules that you play", rules, "The report says so, if you give them.") : rollers,
        h("details", h("summary", "Options"), h("div.stack", ...options.map((option) => option.element), more)),
        h("div.foot", h("button.primary", "Start")),
      ),
    );
  }

  /** @param {Started} started @param {boolean} needsForces */
  function begin({ name, survivors }, needsForces) {
    const place = link({ journal: name, ...((needsForces || survivors) && { tab: "forces" }) });
    if (!survivors) return location.replace(place);
    const onward = button("To the battle", () => location.replace(place), "primary");
    step(backLink(link()), "The next battle", h("p.card", survivors), h("div.foot", onward));
  }

  pickGame();
  return page;
}

/** @param {string} name @param {string} about @param {() => void} onclick */
function choice(name, about, onclick, classes = "") {
  const words = h("span", h("strong", name), h("small", about));
  return button([words, icon("forward")], onclick, `card game-choice ${classes}`, { "aria-label": name });
}

/** @param {string} name @param {string} rules @param {string} request */
async function nameRules(name, rules, request) {
  const { latest } = await get(pathOf(name));
  await post(`${pathOf(name)}/lines`, { after: latest, request, ...signature() }, { line: `:ruleset ${oneLine(rules)}` });
}

/** @param {boolean} isAutomatic @returns {HTMLSelectElement} */
function whoDoes(isAutomatic) {
  const automatic = h("option", { value: "auto", selected: isAutomatic }, "wardiary");
  return h("select", h("option", { value: "table" }, "Me"), automatic);
}

function today() {
  return new Date().toLocaleDateString("en-GB", { day: "numeric", month: "long" });
}
