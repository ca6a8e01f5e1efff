import { expect } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { AKARI, SUDOKU } from "./puzzles.ts";
import { Site, test } from "./site.ts";

const AKARI_KEY = "cpz/akari/https://puzz.link/p?akari/3/2/gdh\n";

test("entries and pencil marks survive a reload", async ({ site, page }) => {
  await site.open("sudoku", SUDOKU);
  const blank = await site.picture();
  await site.click([3.5, 0.5]);
  await site.press("4", "ArrowDown", "p", "2", "3");
  const played = await site.picture();
  expect(played).not.toBe(blank);
  await page.reload();
  expect(await site.picture()).toBe(played);
  await expect(site.board.locator(".notes")).toHaveText("23");
});

test("progress is shared by two tabs, and by the formats of a puzzle", async ({ site, context }) => {
  await site.open("akari", AKARI);
  await site.click([1.5, 1.5]);
  const before = await site.picture();
  const other = new Site(await context.newPage());
  await other.open("akari", "3x2:a3d");
  await other.click([0.5, 0.5]);
  await expect.poll(() => site.picture()).not.toBe(before);
  await site.click([2.5, 0.5]);
  await site.expectEntries("*#* ?*?");

  const played = await site.picture();
  await expect.poll(() => other.picture()).toBe(played);
  await other.button("Restart").click();
  await expect.poll(() => site.picture()).not.toBe(played);
  await site.button("Undo").click();
  await site.expectEntries("*#* ?*?");
});

test("Restart can be undone, at once or after a move and a reload", async ({ site, page }) => {
  const notes = site.board.locator(".notes");
  await site.open("sudoku", SUDOKU);
  await site.click([3.5, 0.5]);
  await site.press("4", "ArrowDown", "p", "2", "3", "p");
  await site.button("Restart").click();
  await site.button("Undo").click();
  await site.expectEntries("1234 341? 214? 432?");
  await site.button("Restart").click();
  await site.button("1").click();

  await page.reload();
  await site.button("Undo").click();
  await site.button("Undo").click();
  await site.expectEntries("1234 341? 214? 432?");
  await expect(notes).toHaveText("23");
  await site.button("Undo").click();
  await expect(notes).toHaveText("2");

  await page.reload();
  for (let step = 0; step < 3; step++) await site.button("Redo").click();
  await site.expectEntries("123? 3411 214? 432?");
  await expect(notes).toHaveText("");
});

test("Solve can be undone after a visit to another puzzle", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.click([0.5, 1.5]);
  await site.unfold("Open");
  await site.button("Solve").click();
  await expect(site.finished).toBeVisible();
  await site.generate("Tents", "easy", 5);
  await page.goBack();
  await expect(site.finished).toBeVisible();
  await site.button("Undo").click();
  await site.expectEntries("?#? *??");
});

test("progress that was stored as version 1 opens", async ({ site, page }) => {
  await site.visit();
  const stored = '{"version":1,"entries":["*","#","*","?","*","."],"notes":[]}';
  await page.evaluate(({ key, value }) => localStorage.setItem(key, value), { key: AKARI_KEY, value: stored });
  await site.open("akari", AKARI);
  await expect(site.finished).toBeVisible();
});

test("progress of a later version is left as it is", async ({ site, page }) => {
  await site.visit();
  await page.evaluate((key) => localStorage.setItem(key, '{"version":2}'), AKARI_KEY);
  await site.open("akari", AKARI);
  await site.click([0.5, 0.5]);
  await site.button("Hint").click();
  await expect(site.status).toContainText("Look at");
  await expect(site.status).toContainText("Your progress is not being saved");
  expect(await page.evaluate((key) => localStorage.getItem(key), AKARI_KEY)).toBe('{"version":2}');
});

test(
  "a copied link opens the same puzzle in another browser, with no entries",
  { tag: "@chromium" },
  async ({ site, page, context, browser }) => {
    await site.visit();
    await site.generate("Tents", "easy", 5);
    const blank = await site.picture();
    await site.unfold("Open");
    await site.button("Solve").click();
    await expect(site.finished).toBeVisible();
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await site.unfold("Share");
    await site.button("Copy the link").click();
    await expect(page.getByText("The link is copied.")).toBeVisible();

    const friend = new Site(await browser.newPage());
    await friend.visit(await page.evaluate(() => navigator.clipboard.readText()));
    expect(await friend.picture()).toBe(blank);
  },
);

test(
  "the copied link is that of the board, after a link that did not open",
  { tag: "@chromium" },
  async ({ site, page, context }) => {
    await site.open("akari", AKARI);
    const link = page.url();
    await page.goto("/#kind=ak");
    await expect(page.getByText("The link may have been cut short.")).toBeVisible();
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await site.unfold("Share");
    await site.button("Copy the link").click();
    await expect(page.getByText("The link is copied.")).toBeVisible();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  },
);

test("the Back button returns to the game before", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.click([0.5, 0.5]);
  const played = await site.picture();
  await site.generate("Tents", "easy", 5);
  await page.goBack();
  await expect(page.getByRole("heading")).toContainText("Akari");
  expect(await site.picture()).toBe(played);
});

test("a puzzle is saved in each format that can hold it", { tag: "@chromium" }, async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.unfold("Share");
  const saved = async (format: string) => {
    const [download] = await Promise.all([page.waitForEvent("download"), site.button(format).click()]);
    return readFile(await download.path(), "utf8");
  };
  expect(await saved("grid")).toBe(AKARI);
  expect(await saved("tatham")).toBe("3x2:a3d\n");
  expect(await saved("puzzlink")).toMatch(/^https:\/\/puzz.link\/p\?akari\/3\/2\//);
  expect(await saved("SVG")).toMatch(/^<svg[^]*>\s*3\s*<\/text>/);
});

test("a print takes one page, upright or on its side", { tag: "@chromium" }, async ({ site, page }) => {
  await site.visit();
  await site.generate("Tents", "easy", 1, "15");
  await site.picture();
  for (const landscape of [false, true]) {
    const pdf = await page.pdf({ format: "Letter", landscape, margin: { top: "1cm", bottom: "1cm" } });
    expect(pdf.toString("latin1").match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
  }
});

test("the link to another site is that of the board", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.edit("3x1\n. 2 .\n");
  await site.unfold("Share");
  await expect(page.getByRole("link", { name: "puzz.link" })).toHaveAttribute(
    "href",
    "https://puzz.link/p?akari/3/1/gc",
  );
});

test("print has the rules and the board, and no buttons", { tag: "@chromium" }, async ({ site, page }) => {
  await site.open("akari", AKARI);
  await page.emulateMedia({ media: "print" });
  await expect(site.board).toBeVisible();
  await expect(page.locator(".rules")).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);
});

test(
  "print has the bare puzzle, or the entries if asked, and never the answer of a verdict",
  { tag: "@chromium" },
  async ({ site }) => {
    await site.open("akari", "4x1\n. . # .\n");
    const bare = await site.printed();
    await site.unfold("Open");
    await site.button("Check the puzzle").click();
    await expect(site.status).toContainText("It has several answers.");
    expect(await site.printed()).toBe(bare);
    await site.button("Show an answer.").click();
    expect(await site.printed()).toBe(bare);

    await site.unfold("Share");
    await site.button("Print my entries too").click();
    expect(await site.printed()).toBe(bare);
    await site.button("Solve").click();
    await expect(site.status).toContainText("This is one of several answers.");
    expect(await site.printed()).toBe(bare);
    await site.button("Close").click();
    expect(await site.printed()).not.toBe(bare);
    await site.button("Print my entries too").click();
    expect(await site.printed()).toBe(bare);
  },
);
