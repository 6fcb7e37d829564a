import { join } from "node:path";
import { defineConfig } from "vite";

const root = join(import.meta.dirname, "client");

export default defineConfig({
  root,
  build: {
    outDir: "../dist",
    emptyOutDir: true,
    chunkSizeWarningLimit: 1000,
  },
});
