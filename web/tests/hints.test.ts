import { expect } from "@playwright/test";
import { AKARI, SUDOKU } from "./puzzles.ts";
import { test } from "./site.ts";

/** One kind for each sort of answer. The tests in `web/src` take every kind to its end. */
const FINISHED_BY_HINTS = ["magnets", "sudoku", "hitori", "slitherlink", "hashi", "yajilin", "shikaku", "hidato"];

test("every kind is generated and takes a hint, and hints lead to the end of each sort", async ({ site, page }) => {
  test.slow();
  await site.visit();
  const kinds = await site.kinds();
  expect(kinds.length).toBeGreaterThanOrEqual(32);
  for (const kind of kinds) {
    await test.step(kind, async () => {
      await site.generate(kind, "medium", 1, "6");
      await expect(site.finished).toBeHidden();
      do {
        await site.press("h");
        await page.locator(".explanation").getByRole("button", { name: "Apply" }).press("Enter");
        await site.picture();
        await expect(site.status.getByRole("listitem")).toHaveCount(0);
      } while (FINISHED_BY_HINTS.includes(kind) && !(await site.finished.isVisible()));
    });
  }
});

test("a hint says where to look, then the step, and then applies it", async ({ site, page }) => {
  await site.open("akari", AKARI);
  const blank = await site.picture();
  await site.button("Hint").click();
  await expect(site.status).toContainText("Look at r1c2. The idea: ");
  await expect(page.locator(".colour-key")).toHaveText("clues in use");
  await site.expectLit("clues", 1);
  await site.expectLit("changes", 0);

  await site.button("Next").click();
  await expect(site.status).toContainText("r1c1, r1c3 and r2c2 must each be a lamp");
  await site.expectLit("changes", 3);
  expect(await site.picture()).toBe(blank);

  await page.locator("#hint", { hasText: "Apply" }).click();
  await expect(site.finished).toBeVisible();
  await expect(site.button("Hint")).toBeDisabled();
  await site.button("Undo").click();
  expect(await site.picture()).toBe(blank);
});

test("a chain is shown link by link if that is asked for, and its supposition is not kept", async ({ site, page }) => {
  await site.open("akari", "5x5\n. 2 . . #\n. . . . .\n. # . 2 .\n. . . . .\n# . . 1 .\n");
  const blank = await site.picture();
  const told = page.locator(".told");
  await site.button("Hint").click();
  await expect(told).toHaveText(/^Try each way to fill/);
  await site.button("Next").click();
  await expect(site.status).toContainText("2 of 2");
  await site.button("Show the working").click();
  await expect(told).toHaveText(/^A contradiction shows that/);
  await site.button("Next").click();
  await expect(told).toHaveText(/^Suppose/);
  await site.expectLit("doubts", 0);
  const supposed = await site.picture();
  expect(supposed).not.toBe(blank);
  await site.button("Next").click();
  await expect(told).toHaveText(/^Then/);
  await site.expectLit("doubts", 1);
  expect(await site.picture()).not.toBe(supposed);
  await site.button("Back").click();
  expect(await site.picture()).toBe(supposed);

  await site.press("Escape");
  await expect(told).toBeHidden();
  expect(await site.picture()).toBe(blank);
});

test("a wrong entry is found and removed, and a right one stays", async ({ site, page }) => {
  await site.open("sudoku", SUDOKU);
  await site.click([3.5, 0.5]);
  await site.press("4", "ArrowDown", "3", "h");
  await expect(site.status).toContainText("Your entry at r2c4 is wrong.");
  await site.expectLit("mistakes", 1);
  await page.locator(".explanation").getByRole("button", { name: "Remove" }).click();
  await site.expectEntries("1234 341? 214? 432?");
});
