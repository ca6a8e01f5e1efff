// The tests run on the site in target/web, which `cargo xtask web` builds.

import { defineConfig } from "@playwright/test";
import { execSync } from "node:child_process";

const HOST = "127.0.0.1:8731";

/** The path of a browser that goes by one of these names. If there is none, its launch fails on the first name. */
function find(...names: string[]): string {
  const commands = [...names.map((name) => `command -v ${name}`), `echo ${names[0]}`];
  return execSync(commands.join(" || ")).toString().trim();
}

// The headless shell runs the tests faster than the whole browser.
const chromium = {
  launchOptions: {
    executablePath: find("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"),
    args: ["--disable-gpu", "--disable-quic"],
  },
};

// A stock Firefox is driven by WebDriver BiDi. Playwright 1.66 sends a command that Firefox ESR 153 lacks.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: find("firefox-esr", "firefox") },
} as const;

export default defineConfig({
  outputDir: "../../target/web-tests",
  reporter: "list",
  fullyParallel: true,
  workers: 2,
  // Generous, since these are no tests of speed.
  timeout: 180_000,
  expect: { timeout: 30_000 },
  projects: [
    { name: "tests", testMatch: "*.test.ts", use: chromium },
    { name: "firefox", testMatch: "*.test.ts", use: firefox, grepInvert: /@chromium/ },
    { name: "bench", testMatch: "*.bench.ts", workers: 1, use: chromium },
  ],
  use: {
    baseURL: `http://${HOST}`,
  },
  webServer: { command: `npm run serve -- --serve=${HOST} --log-level=warning`, url: `http://${HOST}` },
});
