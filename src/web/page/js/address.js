// The part of the address after `#`: the token, and which screen is open. Any bookmark therefore works.

export function address() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function link(place = {}) {
  const { token } = address();
  return `#${new URLSearchParams(token ? { token, ...place } : place)}`;
}

/** The browser would tell of the change only after a round trip to its own process. */
export function showTab(tab) {
  const oldURL = location.href;
  history.replaceState(null, "", link({ journal: address().journal, tab }));
  if (location.href !== oldURL) dispatchEvent(new HashChangeEvent("hashchange", { oldURL, newURL: location.href }));
}
