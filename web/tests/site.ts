// The built page, served as a plain static host would, and a real Chromium to visit it with.

import { accessSync, constants, readFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import zlib from "node:zlib";
import { chromium, type Browser } from "playwright-core";

/** The page must work under any path. */
const FOLDER = "/some/folder/";
const BUILT = new URL("../dist/", import.meta.url);
const TYPES: Partial<Record<string, string>> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Of the WebAssembly, at each method's best. */
export function compressedSizes() {
  const engine = readFileSync(new URL("../generated/engine.wasm", import.meta.url));
  const params = { [zlib.constants.BROTLI_PARAM_LGWIN]: zlib.constants.BROTLI_MAX_WINDOW_BITS };
  return {
    Brotli: zlib.brotliCompressSync(engine, { params }).length,
    gzip: zlib.gzipSync(engine, { level: 9 }).length,
  };
}

export interface Site {
  address: string;
  /** From then on, it answers nothing. */
  close(): void;
}

export async function serve(types = TYPES): Promise<Site> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.startsWith(FOLDER) ? pathname.slice(FOLDER.length) || "index.html" : "missing";
    readFile(new URL(`./${name}`, BUILT)).then(
      (bytes) =>
        response
          .writeHead(200, { "Content-Type": types[extname(name)] ?? "application/octet-stream" })
          .end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`,
    close: () => server.close().closeAllConnections(),
  };
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export function launch(...args: string[]): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(isProgram);
  if (!executablePath) throw new Error("chromium is missing: install it, or name its program in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...args] });
}
