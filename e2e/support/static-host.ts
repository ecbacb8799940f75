import { once } from "node:events";
import fs from "node:fs/promises";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { ISOLATION_HEADERS } from "../../web/isolation-headers.ts";

const DIST = path.resolve(import.meta.dirname, "../../dist");
const SUB_PATH = "/some/project/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves dist/ under a sub-path, as GitHub Pages would, with or without the isolation headers. */
export async function serveDist(isolated: boolean) {
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = path.join(DIST, pathname.slice(SUB_PATH.length) || "index.html");
    const content = pathname.startsWith(SUB_PATH) ? await fs.readFile(file).catch(() => undefined) : undefined;
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "Content-Type": type, ...(isolated ? ISOLATION_HEADERS : {}) });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`, close: () => server.close() };
}
