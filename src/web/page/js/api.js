// Requests to wardiary. docs/routes.md describes them.

import { platform } from "./platform.js";

/** A request that was refused, or that got no answer. `kind` is the server's, or `offline`. */
export class Failure extends Error {
  constructor({ kind, message, details = [], hint = null, readings = [], is_gone: isGone = false }) {
    super(message);
    this.kind = kind;
    this.details = details;
    this.hint = hint;
    this.readings = readings;
    this.isGone = isGone;
  }
}

const OFFLINE = {
  kind: "offline",
  message: "wardiary did not answer",
  hint: "check that it is still running, and that this device is on the same network",
};

async function request(path, query, { body, signal, read = "json" } = {}) {
  const search = new URLSearchParams(Object.entries(query ?? {}).filter(([, value]) => value !== undefined));
  const content = body === undefined || body instanceof Blob ? body : JSON.stringify(body);
  let response, text;
  try {
    response = await platform.send({ method: content ? "POST" : "GET", path, search: String(search), body: content, signal });
    if (response.ok) return await response[read]();
    text = await response.text();
  } catch {
    throw new Failure(OFFLINE);
  }
  const isOurs = response.headers.get("Content-Type") === "application/json";
  throw new Failure(isOurs ? JSON.parse(text).error : { kind: "input", message: text || response.statusText });
}

export const get = request;

export function post(path, query, body, signal) {
  return request(path, query, { body, signal });
}

/** `crypto.randomUUID` is missing on a plain http address. */
export function requestId() {
  return [...crypto.getRandomValues(new Uint32Array(3))].map((part) => part.toString(36)).join("-");
}
