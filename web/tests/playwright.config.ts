// The tests run on the site in target/web, which `cargo xtask web` builds.

import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

const HOST = "127.0.0.1:8731";

function findChromium(): string {
  try {
    return execSync("command -v chromium || command -v chromium-browser || command -v google-chrome").toString().trim();
  } catch {
    throw new Error("Chromium is not on the PATH; install it, as with `apt-get install chromium`");
  }
}

export default defineConfig({
  outputDir: "../../target/web-tests",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  // Generous, since these are no tests of speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "*.bench.ts", workers: 1 },
  ],
  use: {
    baseURL: `http://${HOST}`,
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
  webServer: { command: `npm run serve -- --serve=${HOST} --log-level=warning`, url: `http://${HOST}` },
});
