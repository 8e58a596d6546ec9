// @ts-check
// The story so far. It holds one stretch at a time, however long the game is.

/** @import { GameView, TimelineView } from "wardiary-api" */
/** @import { Journal } from "../journal.js" */
import { button, fill, h, refill } from "../kit/dom.js";
import { explain } from "../kit/notice.js";
import { numbersFrom } from "../kit/numbers.js";
import { keepingPlace, keyedFromTop } from "../kit/place.js";
import { turnName } from "../kit/words.js";
import { openWhatIfs } from "../sheets/what-ifs.js";
import { entryList } from "./entries.js";

/** Within so many pixels of the end, the reader is following the game. */
const NEAR_THE_END = 24;
/** Such a reader gets only so many entries, since laying out a whole stretch would hold up every tap. */
const LATEST = 30;

/** @param {Journal} journal */
export function storyPane(journal) {
  const scroller = h("div.scroll.story");
  const turns = h("select", { "aria-label": "Go to a turn", onchange: goToTurn });
  const units = h("select", { "aria-label": "Whose story", onchange: () => load({}, toTheEnd) });
  const whatIfs = button("What-ifs", () => openWhatIfs(journal));
  /** @type {TimelineView | undefined} */
  let shown;
  let [wanted, isFollowing, hasOnlyLatest] = [0, true, false];
  // A hidden pane forgets how far it was scrolled.
  let scrolled = 0;

  scroller.addEventListener("scroll", () => {
    if (!scroller.clientHeight) return;
    scrolled = scroller.scrollTop;
    isFollowing = !shown?.later && scroller.scrollHeight - scroller.clientHeight - scrolled < NEAR_THE_END;
    if (hasOnlyLatest && !isFollowing) load({}, inPlace);
  });
  new ResizeObserver(() => (scroller.scrollTop = isFollowing ? scroller.scrollHeight : scrolled)).observe(scroller);

  /** @param {() => void} draw */
  function toTheEnd(draw) {
    draw();
    scroller.scrollTop = scroller.scrollHeight;
    isFollowing = true;
  }

  /** @param {() => void} draw */
  function inPlace(draw) {
    keepingPlace(scroller, draw);
  }

  function goToTurn() {
    const turn = Number(turns.value);
    [turns.value, isFollowing] = ["", false];
    load({ turn }, (draw) => {
      draw();
      const headings = [...scroller.querySelectorAll("[data-turn]")];
      const heading = headings.find((own) => Number(own.dataset.turn) >= turn) ?? headings.at(-1);
      if (heading) scroller.scrollTop += heading.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    });
  }

  /**
   * @param {{ around?: number, turn?: number, count?: number }} focus
   * @param {(draw: () => void) => void} scroll Draws the stretch, and leaves it scrolled as it should be.
   */
  async function load(focus, scroll) {
    const own = ++wanted;
    hasOnlyLatest = false;
    try {
      /** @type {TimelineView} */
      const timeline = await journal.get("timeline", { ...focus, unit: units.value || undefined });
      if (own !== wanted) return;
      shown = timeline;
      scroll(() => refill(scroller, stretch(timeline)));
      hasOnlyLatest = Boolean(focus.count && timeline.earlier);
    } catch (error) {
      if (own === wanted) fill(scroller, h("div.card", { role: "alert" }, explain(/** @type {any} */ (error))));
    }
  }

  /** @param {TimelineView} timeline */
  function stretch({ entries, earlier, later }) {
    const more = (/** @type {string} */ label, /** @type {number} */ around) =>
      button(label, () => load({ around }, inPlace));
    return h(
      "div.stack",
      earlier && more("Earlier in the game", earlier),
      entryList(journal, entries, { intro: !earlier && !units.value && journal.view.intro }),
      later ? more("Later in the game", later) : h("p.advice", "Tap anything to step back, correct it or ask what if."),
    );
  }

  /** @param {GameView} view */
  function show(view) {
    const top = !isFollowing && keyedFromTop(scroller)[0];
    if (top) load({ around: Number(top.dataset.at) }, inPlace);
    else load({ count: LATEST }, (draw) => (isFollowing ? toTheEnd : inPlace)(draw));
    // These are made while the entries are on their way.
    offer(turns, [["", "Go to…"], ...numbersFrom(0, view.turn).map((turn) => [`${turn}`, turnName(turn)])]);
    offer(units, [["", "Everyone"], ...view.units.map(({ id, label }) => [id, label])]);
  }

  return { element: [h("div.story-bar", turns, units, whatIfs), scroller], show };
}

/**
 * Leaves a list alone unless its choices have changed, since it may be open.
 * @param {HTMLSelectElement} select
 * @param {string[][]} choices Each is a value and its label.
 */
function offer(select, choices) {
  const offered = [...select.options].map((option) => [option.value, option.textContent]);
  if (JSON.stringify(offered) === JSON.stringify(choices)) return;
  const chosen = select.value;
  fill(
    select,
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}
