// Builds elements. Strings always become text nodes, so nothing that a player wrote is ever markup.

/** A tap within this time of the buttons changing was meant for the old ones. */
const SETTLE_MS = 200;
/** So was one on the same spot as the last, for this long after it: a slow double tap. */
const DOUBLE_TAP_MS = 650;

const isGiven = (value) => value !== undefined && value !== null && value !== false;

/** `h("p.note", { title }, ...children)`. The attributes are optional, and null or false children are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(rest[0]?.constructor === Object ? rest.shift() : {})) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isGiven(value) || (value === false && name.startsWith("aria-"))) element.setAttribute(name, value);
  }
  return fill(element, rest);
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  return fill(element, children);
}

/** Replaces an element's children. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => isGiven(child) && child !== ""));
  return element;
}

/** The same, but the keyboard keeps its place: on the control with the same label, or else on the element. */
export function refill(element, ...children) {
  const name = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const focused = element.contains(document.activeElement) && document.activeElement;
  fill(element, children);
  if (focused) {
    const same = [...element.querySelectorAll(focused.tagName)].find((control) => name(control) === name(focused));
    element.tabIndex = -1;
    (same ?? element).focus({ preventScroll: true });
  }
  return element;
}

/** Resolves once what has been built so far is on the screen. @returns {Promise<void>} */
export function painted() {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

const settling = new WeakMap();

let lastTap = null;
addEventListener("click", (event) => event.detail > 0 && (lastTap = event), { capture: true });

/** Covers the spot that has just been tapped, until a double tap would be over. */
function shieldLastTap() {
  const left = lastTap ? lastTap.timeStamp + DOUBLE_TAP_MS - performance.now() : 0;
  if (left <= 0) return;
  const shield = h("div.shield", { onclick: () => (lastTap = null) });
  Object.assign(shield.style, { left: `${lastTap.clientX}px`, top: `${lastTap.clientY}px` });
  [...document.querySelectorAll("body, dialog[open]")].at(-1).append(shield);
  setTimeout(() => shield.remove(), left);
}

/** Keeps taps off an element for a moment. */
export function settle(element, forMs = SETTLE_MS) {
  shieldLastTap();
  clearTimeout(settling.get(element));
  element.dataset.settling = "";
  settling.set(
    element,
    setTimeout(() => delete element.dataset.settling, forMs),
  );
}

export function button(label, onclick, classes = "", attributes = {}) {
  return h(
    ["button", ...classes.split(" ").filter(Boolean)].join("."),
    { type: "button", onclick, ...attributes },
    label,
  );
}

/** A button that is on or off. */
export function chip(label, isOn, onclick, attributes = {}) {
  return button(label, onclick, "chip", { "aria-pressed": isOn, ...attributes });
}

/** Controls under a heading that names them. */
export function group(name, ...controls) {
  return h(
    "div.group",
    { role: "group", "aria-label": name },
    h("div.legend", { "aria-hidden": true }, name),
    controls,
  );
}

export function field(name, control, about) {
  return h("label.field", h("span.legend", name), control, about && h("small", about));
}

export function checkbox(name, checked = false) {
  const input = h("input", { type: "checkbox", checked });
  return { input, element: h("label.check", input, name) };
}

/** A form that waits for one submission to finish before it takes another. */
export function form(submit, ...children) {
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    await Promise.resolve(submit()).finally(() => (isBusy = false));
  };
  return h("form.stack", { onsubmit }, children);
}

/** For lines and short names, which a phone must not correct. */
export const PLAIN_TYPING = { autocapitalize: "none", autocomplete: "off", autocorrect: "off", spellcheck: "false" };

export function table(header, rows) {
  const row = (tag) => (cells) =>
    h(
      "tr",
      cells.map((cell) => h(tag, cell)),
    );
  return h("div.scroller", { tabindex: 0 }, h("table", h("thead", row("th")(header)), h("tbody", rows.map(row("td")))));
}
