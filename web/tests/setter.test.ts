import { expect } from "@playwright/test";
import { AKARI, HARD_NURIKABE, HASHI, HUGE_NURIKABE, SUDOKU } from "./puzzles.ts";
import { test } from "./site.ts";

test("editing draws the board again, and each check tells how it stands", async ({ site, page }) => {
  await site.open("akari", AKARI);
  const check = async (text: string) => {
    await site.edit(text);
    await site.button("Check the puzzle").click();
  };

  await check("4x1\n. . # .\n");
  await expect(page.getByRole("heading")).toHaveText("Akari 4 × 1");
  await expect(site.status).toContainText("It has several answers.");
  await site.expectLit("doubts", 2);

  await check("3x1\n. 1 .\n");
  await expect(site.status).toContainText("There is no answer.");
  await site.expectLit("mistakes", 1);
  await page.getByRole("button", { name: "the clue could be 2 (one answer)" }).click();
  await site.expectLit("clues", 1);

  await check("3x1\n. 2 .\n");
  await expect(site.status).toContainText("It has one answer. It is easy");
  await site.press("Escape");
  await expect(site.status).toBeEmpty();
  await site.button("Solve").click();
  await expect(site.finished).toBeVisible();
});

test("editing a clue keeps the entries and marks, but for those under a new given", async ({ site, page }) => {
  const numbers = site.board.locator(".picture");
  const expectNumbers = (rows: string) =>
    expect
      .poll(async () =>
        (await numbers.locator("text").allTextContents()).join("").replaceAll(/\s/g, "").split("").toSorted(),
      )
      .toEqual(rows.replaceAll(/\D/g, "").split("").toSorted());
  await site.open("sudoku", SUDOKU);
  await site.click([3.5, 0.5]);
  await site.press("4", "ArrowDown", "1", "ArrowDown", "p", "2", "3");

  await site.edit(SUDOKU.replace("1 2", ". 2"));
  await expectNumbers(".234 3411 214. 432.");
  await site.edit(SUDOKU.replace("4 1 .", "4 1 2"));
  await expectNumbers("1234 3412 214. 432.");
  await site.edit(SUDOKU.replace("1 2", "1 ."));
  await page.reload();
  await expectNumbers("1.34 3411 214. 432.");
  await expect(site.board.locator(".notes")).toHaveText("23");

  await page.goBack();
  await expectNumbers("1234 3411 214. 432.");
});

test("lines are kept through an edit that passes another size", async ({ site }) => {
  const edited = HASHI.replace("2 . 3", "1 . 2");
  await site.open("hashi", HASHI);
  await site.drag([0.5, 0.5], [2.5, 0.5]);
  await site.drag([2.5, 0.5], [2.5, 1.5]);
  await site.edit("3x1\n1 . 1\n");
  await expect(site.button("Undo")).toBeDisabled();
  await site.edit(edited);
  await expect(site.finished).toBeVisible();
});

test("an edit of one puzzle among several gives its entries to no other", async ({ site }) => {
  await site.open("akari", "3x1:c\n3x1:a1a\n");
  await site.button("Next").click();
  await expect(site.button("Check the puzzle")).toBeEnabled();
  await site.click([0.5, 0.5]);
  await site.click([2.5, 0.5]);
  await site.edit("3x1:c\n3x1:aa\n");
  await expect(site.button("Undo")).toBeDisabled();
  await site.edit("3x1:c\n3x1:a2a\n");
  await expect(site.finished).toBeVisible();
});

test("the text can be put into another format", async ({ site, page }) => {
  await site.open("akari", "3x2:a3d");
  await site.unfold("Open");
  await page.getByLabel("Format").selectOption("grid");
  await expect(site.editor).toHaveValue(AKARI);
});

test("a long search shows progress, leaves the board in play, and can be cancelled", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.order("Nurikabe", "hard", 1, "60");
  await expect(page.getByRole("progressbar", { name: "Making a puzzle" })).toBeVisible();
  const blank = await site.picture();
  await site.click([0.5, 0.5]);
  expect(await site.picture()).not.toBe(blank);

  await site.press("h");
  await expect(site.button("Hint")).toBeDisabled();
  await expect(page.getByRole("progressbar", { name: "Making a puzzle" })).toBeVisible();

  expect(page.workers()).toHaveLength(2);
  await site.button("Cancel").click();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect.poll(() => page.workers().length).toBe(1);
  await site.button("Hint").click();
  await expect(site.status).toContainText("Look at");
});

test("a text that cannot be opened is not checked as the puzzle before it", async ({ site, page }) => {
  await site.open("nurikabe", "3x1\n1 . 1\n");
  await site.unfold("Open");
  await expect(site.button("Check the puzzle")).toBeEnabled();
  // Firefox's driver would `fill` it key by key.
  await site.editor.evaluate((field: HTMLTextAreaElement, text) => (field.value = text), HUGE_NURIKABE);
  await site.editor.dispatchEvent("input");
  await expect(page.getByRole("listitem")).toContainText("islands can reach");
  await expect(site.button("Check the puzzle")).toBeDisabled();
});

test("a text of several puzzles is not put into another format", async ({ site, page }) => {
  await site.open("akari", "3x2:a3d\n1x1:a\n");
  await expect(site.button("Previous")).toBeVisible();
  await expect(page.getByLabel("Format")).toBeHidden();
});

test("a long check counts its dead ends, and Escape cancels it", async ({ site, page }) => {
  await site.open("nurikabe", HARD_NURIKABE);
  await site.unfold("Open");
  await site.button("Check the puzzle").click();
  await expect(page.getByText(/\d+ dead ends so far/)).toBeVisible();
  await expect(site.button("Hint")).toBeDisabled();
  await site.press("Escape");
  await expect(page.getByRole("progressbar")).toBeHidden();
  await expect(site.status).toBeEmpty();
});
