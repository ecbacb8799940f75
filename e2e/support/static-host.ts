import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { ISOLATION_HEADERS } from "../../web/hosting/isolation-headers.ts";

const DIST = path.resolve(import.meta.dirname, "../../dist");
const SUB_PATH = "/some/project/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Serves a folder under a sub-path, as GitHub Pages would. `served` lists the files that were asked for. */
export async function serveFolder(folder: string, headers: Record<string, string> = {}) {
  const served: string[] = [];
  const server = http.createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const file = path.join(folder, pathname.slice(SUB_PATH.length) || "index.html");
    served.push(file);
    const content = pathname.startsWith(SUB_PATH) ? await fs.promises.readFile(file).catch(() => undefined) : undefined;
    const type = TYPES[path.extname(file)] ?? "application/octet-stream";
    response.writeHead(content ? 200 : 404, { "Content-Type": type, ...headers });
    response.end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = (): void => {
    server.close();
    server.closeAllConnections();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${SUB_PATH}`, served, close };
}

export const serveDist = (isolated: boolean) => serveFolder(DIST, isolated ? ISOLATION_HEADERS : {});

/** The bytes that a host which compresses would send for the files, each once. */
export function compressedSizes(files: readonly string[]): { brotli: number; gzip: number } {
  const contents = Array.from(new Set(files), (file) => fs.readFileSync(file));
  const total = (compress: (content: Buffer) => Buffer): number =>
    contents.reduce((sum, content) => sum + compress(content).length, 0);
  return { brotli: total(brotliCompressSync), gzip: total(gzipSync) };
}
