import { defineConfig } from "vitest/config";
import { content } from "./build/content.ts";
import { offline } from "./build/offline.ts";

const LOOPBACK = { host: "127.0.0.1" };

export default defineConfig({
  // Any static host can then serve it, under any path.
  base: "./",
  plugins: [content(), offline()],
  build: {
    target: "es2022",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    chunkSizeWarningLimit: 700,
    rolldownOptions: { checks: { bundlerTimings: false } },
    license: { fileName: "licences.md" },
  },
  worker: { format: "es" },
  server: LOOPBACK,
  preview: LOOPBACK,
  // No test is timed: these only end one that hangs.
  test: {
    testTimeout: 300_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    expect: { poll: { timeout: 120_000 } },
  },
});
