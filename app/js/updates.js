// @ts-check
// Keeping the app for use with no network, and hearing of a newer one.

/** @typedef {"fetching" | "ready" | "outdated" | "failed"} Readiness */

/** @type {Readiness} */
export let readiness = navigator.serviceWorker?.controller ? "ready" : "fetching";
let isBegun = false;

/** @param {Readiness} now */
function become(now) {
  readiness = now;
  dispatchEvent(new Event("readiness"));
}

/** Fetches the rest of the app. It is called once play is possible, so that it never slows the first game. */
export async function install() {
  if (isBegun) return;
  isBegun = true;
  try {
    const registration = await navigator.serviceWorker.register("service-worker.js");
    const look = () => {
      registration.installing?.addEventListener("statechange", look);
      registration.waiting?.addEventListener("statechange", look);
      if (registration.active) become(registration.waiting ? "outdated" : "ready");
      else become(registration.installing || registration.waiting ? "fetching" : "failed");
    };
    registration.addEventListener("updatefound", look);
    look();
  } catch {
    if (readiness !== "ready") become("failed");
  }
}
