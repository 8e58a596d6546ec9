// Play: what has just happened, and under the thumb, what can be done next.

import { showTab } from "../address.js";
import { controls, oneAtATime } from "../controls/controls.js";
import { button, fill, h, refill, settle } from "../kit/dom.js";
import { icon } from "../kit/icons.js";
import { toast } from "../kit/notice.js";
import { capitalised, spelt } from "../kit/words.js";
import { openNote, openPhoto } from "../sheets/commentary.js";
import { openTyping, typedLine } from "../sheets/typing.js";
import { entryList } from "./entries.js";

export function playPane(journal) {
  const [tracks, feed, dock] = [h("div.tracks"), h("div.feed"), h("div.dock.stack", { tabindex: -1 })];
  const spoken = h("p.unseen", { role: "status" });
  const send = oneAtATime(dock, (line) => journal.enter(line));
  const rewinding = h("div.rewinding");
  const rewind = oneAtATime(rewinding, (verb) =>
    journal.enter(verb, { then: ({ reply }) => toast(reply) }).then(() => settle(rewinding)),
  );
  const tool = (name, onclick) => button([icon(name), spelt(name)], onclick, "bare");
  const [undo, redo] = ["undo", "redo"].map((verb) => tool(verb, () => rewind(verb)));
  const tools = h(
    "div.tools",
    fill(rewinding, undo, redo),
    tool("note", () => openNote(journal)),
    tool("photo", () => openPhoto(journal)),
    tool("type", () => openTyping(journal)),
  );
  let drawn = null;

  function show(view) {
    fill(
      tracks,
      standing(view).map(([name, value]) => h("span.pill", `${name} `, h("strong", value))),
    );
    fill(feed, entryList(journal, view.recent, { intro: view.turn === 0 && view.intro }));
    [undo.disabled, redo.disabled] = [!view.can_undo, !view.can_redo];
    // Somebody's note must not wipe out a command that is half tapped in.
    const played = view.recent.findLast((entry) => !entry.commentary);
    const key = JSON.stringify([view.branch, played?.n, view.digest]);
    if (key === drawn) return;
    if (drawn) settle(dock);
    drawn = key;
    refill(dock, view.result && !view.question && result(view), controls({ journal, view, send }));
    dock.scrollTop = 0;
    fill(spoken, `${played?.said ?? ""} ${view.question?.text ?? view.status ?? ""}`);
  }

  return { element: [tracks, feed, spoken, dock, typedLine(journal), tools], show };
}

/**
 * The scores, who holds what, and the tracks, each with its label.
 * @param {{ sides: { id: string, name: string, score: ?number }[], held: [string, ?string][], tracks: [string, number][] }} view
 * @returns {[string, string | number][]}
 */
function standing({ sides, held, tracks }) {
  const holder = (id) => sides.find((side) => side.id === id)?.name ?? "nobody";
  return [
    ...sides.filter(({ score }) => score !== null).map(({ name, score }) => [name, score]),
    ...held.map(([ground, side]) => [`${capitalised(ground)}:`, holder(side)]),
    ...tracks.map(([name, value]) => [spelt(name), value]),
  ];
}

function result(view) {
  return h(
    "div.result.stack",
    h("h2", view.result),
    button("Read the report", () => showTab("report"), "primary"),
  );
}
