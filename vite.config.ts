import path from "node:path";
import { defineConfig } from "vite";
import { ISOLATION_HEADERS } from "./web/isolation-headers.ts";

const inWeb = (file: string): string => path.join(import.meta.dirname, "web", file);

export default defineConfig({
  root: inWeb(""),
  // Relative addresses let the site live under any path.
  base: "./",
  worker: { format: "es" },
  preview: { host: "localhost", headers: ISOLATION_HEADERS },
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    license: { fileName: "licences.md" },
    chunkSizeWarningLimit: 800,
    rolldownOptions: {
      input: { index: inWeb("index.html"), "service-worker": inWeb("service-worker.ts") },
      // A service worker controls only what lies under its own folder.
      output: { entryFileNames: ({ name }) => (name === "index" ? "assets/[name]-[hash].js" : "[name].js") },
    },
  },
});
