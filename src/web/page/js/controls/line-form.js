// A field for one typed line, and its button.

import { form, h, PLAIN_TYPING } from "../kit/dom.js";

/** `submit` gets the line. */
export function lineForm(submit, { value, label = "Type a line", action = "Enter", autofocus = false } = {}) {
  const input = h("input", {
    value,
    autofocus,
    required: true,
    "aria-label": label,
    placeholder: label,
    enterkeyhint: "send",
    ...PLAIN_TYPING,
  });
  return { input, element: form(() => submit(input.value.trim()), h("div.entry-row", input, h("button", action))) };
}
