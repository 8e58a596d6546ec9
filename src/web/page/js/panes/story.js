// The story so far.

import { button, fill, h, refill } from "../kit/dom.js";
import { explain } from "../kit/notice.js";
import { entryList } from "./entries.js";

const AT_A_TIME = 300;

export function storyPane(journal) {
  const element = h("div.feed");
  let count = AT_A_TIME;

  async function show(view) {
    try {
      const entries = await journal.get("story", { at: view.entry, count });
      if (view !== journal.view) return;
      const earlier = () => {
        count += AT_A_TIME;
        show(view);
      };
      const more = entries[0]?.parent && button("Earlier entries", earlier);
      const list = entryList(journal, entries, { intro: !more && view.intro });
      refill(element, h("div.stack", more, list));
    } catch (error) {
      fill(element, h("div.card", { role: "alert" }, explain(error)));
    }
  }
  return { element: [element, h("p.advice", "Tap an entry to step back, ask what if, or correct it.")], show };
}
