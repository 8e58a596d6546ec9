// The part of the address after `#`: the token, and which screen is open. Any bookmark therefore works.

export function address() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

export function link(place = {}) {
  const { token } = address();
  return `#${new URLSearchParams(token ? { token, ...place } : place)}`;
}

export function showTab(tab) {
  location.replace(link({ journal: address().journal, tab }));
}
