// Requests to wardiary. docs/routes.md describes them.

import { address } from "./address.js";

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
  const headers = { Authorization: `Bearer ${encodeURIComponent(address().token ?? "")}` };
  if (body !== undefined && !(body instanceof Blob)) {
    headers["Content-Type"] = "application/json";
    body = JSON.stringify(body);
  }
  let response, text;
  try {
    response = await fetch(`/api/${path}?${search}`, { method: body ? "POST" : "GET", headers, body, signal });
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
