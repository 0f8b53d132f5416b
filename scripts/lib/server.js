// A plain static host with no special headers, for scripts/serve and the browser tests.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".jpg": "image/jpeg",
  ".js": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webp": "image/webp",
  ".webmanifest": "application/manifest+json",
};

/**
 * @param {() => string} folder Asked on each request, so that a test can deploy another build.
 * @param {string} base The path that the site lives under, with a slash at each end.
 * @param {(path: string, body: Buffer, response: import("node:http").ServerResponse) => void} send
 */
export function staticServer(folder, base = "/", send = (_path, body, response) => response.end(body)) {
  return createServer(async (request, response) => {
    // Parsing resolves any "..", so the path cannot leave the folder.
    const pathname = URL.canParse(`http://host${request.url}`) ? new URL(`http://host${request.url}`).pathname : "";
    const path = pathname.slice(base.length) || "index.html";
    const body = pathname.startsWith(base) && (await readFile(join(folder(), path)).catch(() => undefined));
    if (!body) return void response.writeHead(404).end("Not found");

    const etag = `"${createHash("sha1").update(body).digest("hex")}"`;
    if (request.headers["if-none-match"] === etag) return void response.writeHead(304, { etag }).end();
    response.writeHead(200, { etag, "content-type": TYPES[extname(path)] ?? "application/octet-stream", "content-length": body.length });
    send(path, body, response);
  });
}

/** Serves dist/ on a free port of this machine. */
export async function serveSite() {
  const server = staticServer(() => "dist");
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { server, url: `http://127.0.0.1:${port}/` };
}
