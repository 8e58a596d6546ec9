// Words, on their way into a line or onto the screen.

export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** An id such as `moves_left` or `vp`, fit to be read. */
export function spelt(id) {
  const word = (own) => (/^[b-df-hj-np-tv-xz]{2}$/.test(own) ? own.toUpperCase() : own);
  return capitalised(id.split(/[_.]|\b-(?=\D)/).map(word).join(" "));
}

export function turnName(turn) {
  return turn ? `Turn ${turn}` : "Set-up";
}

export function signed(number) {
  return number < 0 ? `${number}` : `+${number}`;
}

export function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}

/** Each line that is not blank, as a paragraph. */
export function inParagraphs(text) {
  return text.split("\n").map(oneLine).filter(Boolean).join("\n\n");
}

/** In quotes, so that it is read as one name. */
export function quoted(text) {
  return `"${oneLine(text).replace(/["“”]/g, "$&$&")}"`;
}

export function asWord(text) {
  return /[\s="“”]/.test(text) ? quoted(text) : text;
}

/** A short name made from `name` that is not among those `taken`. */
export function shortName(name, otherwise, taken) {
  const words = (name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").slice(0, 30);
  const stem = /\p{L}/u.test(words) ? words : `${otherwise}${words}`;
  let id = stem;
  for (let copy = 2; taken.includes(id); copy++) id = `${stem}-${copy}`;
  return id;
}

/** The referee's text, in which the player's own words stand between backticks. */
export function withQuotes(text) {
  return text.replace(/`([^`]*)`/g, "“$1”");
}
