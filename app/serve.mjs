// @ts-check
// Serves a built app on this computer alone, as a plain web host would: `node serve.mjs FOLDER`.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};
/** A browser keeps games by address, so trying it again must use the same one. */
const USUAL_PORT = 1945;
const PATH = "/club/wardiary/";

/**
 * @param {string} folder
 * @param {number} port 0 for any that is free.
 * @returns {Promise<{ address: string, asked: string[], stop: () => Promise<unknown> }>} `asked` lists the files sent.
 */
export async function serveApp(folder, port = 0) {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(async (request, response) => {
    // `URL` takes out any `..`.
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = pathname.slice(PATH.length) || "index.html";
    const content = pathname.startsWith(PATH) && (await readFile(join(folder, file)).catch(() => null));
    if (content) asked.push(file);
    response.writeHead(content ? 200 : 404, { "Content-Type": TYPES[extname(file)] ?? "text/plain" }).end(content || "");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const stop = () => {
    server.closeAllConnections();
    return once(server.close(), "close");
  };
  const bound = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { address: `http://127.0.0.1:${bound.port}${PATH}`, asked, stop };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  console.log(`Open ${(await serveApp(process.argv[2], USUAL_PORT)).address}, and press Ctrl-C here to stop.`);
}
