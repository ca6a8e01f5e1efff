import { expect } from "@playwright/test";
import { AKARI, HASHI, SLITHERLINK, SUDOKU } from "./puzzles.ts";
import { test } from "./site.ts";

test("cells by mouse: clicks, a broken rule, a drag, undo and redo", async ({ site }) => {
  await site.open("akari", AKARI);
  await site.drag([0.5, 0.5], [0.5, 1.5]);
  await site.expectEntries("*#? *??");
  await expect(site.status).toContainText("r1c1 and r2c1 break the rule that no lamp lights another");
  await site.expectLit("mistakes", 2);
  await site.button("Undo").click();
  await site.expectEntries("?#? ???");
  await site.button("Redo").click();
  await site.click([0.5, 1.5]);
  await site.click([1.5, 0.5]);
  await site.click([2.5, 1.5], "right");
  await site.expectEntries("*#? .?.");
  await site.expectLit("mistakes", 0);
  await site.click([2.5, 0.5]);
  await site.click([1.5, 1.5]);
  await expect(site.finished).toBeVisible();
  await site.button("Restart").click();
  await site.expectEntries("?#? ???");
});

test("a drag over cells keeps to its row while it drifts, and can still turn", async ({ site }) => {
  await site.open("akari", "4x2\n. . . .\n. . . .\n");
  await site.drag([0.5, 0.5], [1.5, 0.5], [2, 1.2], [3.5, 1.2], [3.5, 1.6]);
  await site.expectEntries("**** ???*");
  await site.button("Undo").click();
  await site.drag([0.5, 0.5], [1.5, 0.5], [2, -0.2], [3.5, -0.2]);
  await site.expectEntries("**** ????");
});

test("cells by keyboard alone", async ({ site }) => {
  await site.open("akari", AKARI);
  await site.press("Tab", "Space", "ArrowDown", "2", "ArrowRight", "Space");
  await site.expectEntries("*#? ..?");
  await site.press("Backspace", "1", "ArrowRight", "Shift+ArrowUp");
  await site.expectEntries("*#* .**");
  await site.press("Control+z", "Enter");
  await expect(site.finished).toBeVisible();
});

test("numbers and pencil marks, by mouse and by keyboard", async ({ site }) => {
  await site.open("sudoku", SUDOKU);
  const notes = site.board.locator(".notes");
  await site.click([3.5, 0.5]);
  await site.button("Pencil").click();
  await site.button("2").click();
  await site.press("4", "1", "1");
  await expect(notes).toHaveText("24");
  await site.press("p", "4");
  await expect(notes).toHaveText("");
  await site.press("ArrowLeft", "1", "ArrowRight", "ArrowDown", "2", "ArrowDown", "3", "ArrowDown");
  await site.expectEntries("1234 3412 2143 432?");
  await expect(site.finished).toBeHidden();
  await site.button("1").click();
  await expect(site.finished).toBeVisible();
});

test("a number of two digits is typed as one move", async ({ site }) => {
  await site.open("sudoku", `${". ".repeat(16)}\n`.repeat(16));
  await site.press("Tab", "1", "0", "ArrowRight", "1", "7", "ArrowRight", "1", "1", "Control+z");
  await site.expectEntries(`10 7 ${"?".repeat(254)}`);
});

test("edges by mouse: drags draw and rub out, and clicks go through the rest", async ({ site }) => {
  await site.open("slitherlink", SLITHERLINK);
  await site.drag([0, 1], [0, 0], [2, 0]);
  await site.click([1, 0.5]);
  await site.expectEntries("+-+-+ |.|.? +?+?+");
  await expect(site.status).toContainText("the line branches at the top left corner of r1c2");
  await site.expectLit("mistakes", 1);
  await site.click([1, 0.5]);
  await site.drag([2, 0], [1, 0]);
  await site.click([2, 0.5], "right");
  await site.expectEntries("+-+?+ |.... +?+?+");
  await site.drag([2, 0], [2, 1]);
  await site.drag([1, 0], [2, 0], [2, 1], [0, 1]);
  await expect(site.finished).toBeVisible();
});

test("edges by keyboard alone", async ({ site, page }) => {
  await site.open("slitherlink", SLITHERLINK);
  await site.press("Tab", "ArrowRight", "2", "Shift+ArrowDown", "1");
  await site.expectEntries("+?+?+ ?...? +?+?+");
  await page.keyboard.down("Shift");
  await site.press("ArrowLeft", "ArrowUp", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowLeft");
  await page.keyboard.up("Shift");
  await expect(site.finished).toBeVisible();
  await site.press("Control+z");
  await site.expectEntries("+?+?+ ?...? +?+?+");
});

test("one drag draws a whole bridge, and a second doubles it", async ({ site }) => {
  await site.open("hashi", HASHI);
  await site.drag([0.5, 0.5], [1.5, 0.5]);
  await site.expectEntries("+-+-+ ....? +.+.+");
  await site.drag([2.5, 0.5], [0.5, 0.5]);
  await site.drag([2.5, 0.5], [2.5, 1.5]);
  await expect(site.finished).toBeVisible();
});

test("a key goes from island to island, and a bridge is clicked in its middle", async ({ site }) => {
  await site.open("hashi", HASHI);
  await site.press("Tab", "Shift+ArrowRight", "Shift+ArrowDown");
  await site.expectEntries("+-+-+ ....| +.+.+");
  await site.click([1.5, 0.5]);
  await expect(site.finished).toBeVisible();
});

test.describe("on a phone", { tag: "@chromium" }, () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a swipe scrolls, and draws nothing", async ({ site, page }) => {
    await site.open("akari", `6x6\n${". . . . . .\n".repeat(6)}`);
    const blank = await site.picture();
    await site.swipe(
      [
        [2.5, 5.5],
        [2.5, 4.5],
        [2.5, 2.5],
        [2.5, 1.5],
      ],
      { rest: false },
    );
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    expect(await site.picture()).toBe(blank);
    await expect(site.button("Redo")).toBeDisabled();
  });

  test("a new board is on the screen, and so is the word that it is finished", async ({ site, page }) => {
    await page.setViewportSize({ width: 360, height: 560 });
    await site.visit();
    await site.generate("Sudoku", "easy", 1);
    await expect(site.board).toBeInViewport({ ratio: 0.99 });
    await site.unfold("Open");
    await site.button("Solve").tap();
    await page.evaluate(() => scrollTo(0, 0));
    await expect(site.finished).toBeInViewport({ ratio: 1 });
  });

  test("a long hint does not push the board off the screen", async ({ site, page }) => {
    await site.visit();
    await site.generate("Sudoku", "easy", 1);
    await page.locator(".talk").evaluate((talk: HTMLElement) => (talk.style.lineHeight = "8"));
    await site.button("Hint").tap();
    await expect(page.locator(".told")).toBeInViewport();
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(0);
    await expect(site.board).toBeInViewport({ ratio: 0.99 });
  });

  test("a finger draws and taps", async ({ site, page }) => {
    await site.open("slitherlink", SLITHERLINK);
    await site.swipe(
      [
        [0, 1],
        [0, 0],
        [2, 0],
        [2, 1],
        [1, 1],
      ],
      { rest: true },
    );
    await site.expectEntries("+-+-+ |.?.| +?+-+");
    await page.touchscreen.tap(...(await site.pixel([0.5, 1])));
    await expect(site.finished).toBeVisible();
  });

  test("a hint and a verdict come into view, with the board", async ({ site, page }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await site.visit();
    const button = await page.locator("#hint").boundingBox();
    await site.button("Hint").tap();
    await expect(page.locator(".told")).toBeInViewport({ ratio: 1 });
    expect(await page.locator("#hint").boundingBox()).toEqual(button);
    await expect(site.board).toBeInViewport({ ratio: 0.9 });
    await site.unfold("Open");
    await site.button("Check the puzzle").tap();
    await expect(page.getByText("It has one answer.")).toBeInViewport({ ratio: 1 });
    await expect(site.board).toBeInViewport({ ratio: 0.9 });
  });

  test("nothing is wider than the window", async ({ site, page }) => {
    await site.open("hitori", `40x2\n${`${"1 ".repeat(40)}\n`.repeat(2)}`);
    for (const panel of ["Open", "Share", "How to play"]) await site.unfold(panel);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

test("a board that is larger than the window follows the cursor and the hint", async ({ site, page }) => {
  await site.open("slitherlink", `90x2\n${". ".repeat(90)}\n${". ".repeat(89)}0\n`);
  await site.button("Hint").click();
  await expect(site.status).toContainText("r2c90");
  await expect(page.locator("#board .clues")).toBeInViewport();
  await site.press("ArrowRight");
  await expect(page.locator(".cursor")).toBeInViewport();
  await expect(page.locator("#board .clues")).not.toBeInViewport();
});

test("keys work before anything has the focus, and a symbol has its own", async ({ site }) => {
  await site.open("magnets", "2x1:1.,1,.1,1,LR");
  await site.press("h");
  await expect(site.status).toContainText("Look at");
  await site.press("Tab", "+");
  await expect(site.finished).toBeVisible();
});

test("after a reload, no key writes until a cell is chosen", async ({ site, page }) => {
  await site.open("sudoku", SUDOKU.replace("1", "."));
  await site.click([0.5, 0.5]);
  await site.press("1");
  await page.reload();
  await site.board.waitFor();
  await site.press("3", "Backspace");
  for (const key of ["2", "2", "Erase", "4"]) await site.button(key).click();
  await expect(site.status).toContainText("Choose a place on the board first.");
  await site.expectEntries("123? 341? 214? 432?");
  await site.click([3.5, 0.5]);
  await site.button("4").click();
  await site.expectEntries("1234 341? 214? 432?");
  await expect(site.status).toBeEmpty();
});

test("after a reload, choosing a brush by its key writes nothing", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.click([0.5, 0.5]);
  await page.reload();
  await site.board.waitFor();
  await site.press("2");
  await site.click([0.5, 1.5]);
  await site.expectEntries("*#? .??");
});

test("a key that is pressed in the side panel is no move", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.click([0.5, 0.5]);
  await site.unfold("Share");
  await page.getByRole("group", { name: "Save as" }).click({ position: { x: 5, y: 20 } });
  await site.press("2");
  await site.expectEntries("*#? ???");
});

test("the keys work while the help is open", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.click([0.5, 0.5]);
  await site.unfold("How to play");
  await site.press("ArrowDown");
  await page.getByText("Scroll and zoom").click();
  await site.press("ArrowRight", "Space");
  await site.expectEntries("*#? ?*?");
});

test("dragging back takes a line back", async ({ site }) => {
  await site.open("slitherlink", SLITHERLINK);
  await site.drag([0, 1], [0, 0], [2, 0], [1, 0]);
  await site.expectEntries("+-+?+ |.?.? +?+?+");
  await site.drag([2, 1], [1, 1], [2, 1]);
  await site.expectEntries("+-+?+ |.?.? +?+?+");
  await site.button("Undo").click();
  await expect(site.button("Undo")).toBeDisabled();
});

test("a pencil mark leaves a number as it is", async ({ site }) => {
  await site.open("sudoku", SUDOKU);
  await site.click([3.5, 0.5]);
  await site.press("4", "p", "2", "p", "ArrowDown", "2");
  await site.expectEntries("1234 3412 214? 432?");
});

test("a bridge that has yet to be doubled breaks no rule", async ({ site }) => {
  await site.open("hashi", HASHI);
  await site.drag([0.5, 0.5], [2.5, 0.5]);
  await site.picture();
  await site.expectLit("mistakes", 0);
});

test("a closed loop that misses a clue says so", async ({ site }) => {
  await site.open("slitherlink", "3x1\n. . 3\n");
  await site.drag([0, 0], [1, 0], [1, 1], [0, 1], [0, 0]);
  await expect(site.status).toContainText("r1c3");
});

test("a loop and shading are played in one answer", async ({ site }) => {
  await site.open("yajilin", "3x2\n. . 1v\n. . .\n");
  await site.drag([0.5, 0.5], [1.5, 0.5], [1.5, 1.5], [0.5, 1.5], [0.5, 0.5]);
  await site.picture();
  await expect(site.finished).toBeHidden();
  await site.click([2.5, 1.5]);
  await site.click([2.5, 1.5]);
  await expect(site.finished).toBeVisible();
  await site.press("ControlOrMeta+z");
  await expect(site.finished).toBeHidden();
  await site.press("Space");
  await expect(site.finished).toBeVisible();
});

test("a genre from outside is played", async ({ site }) => {
  await site.open("binairo", "2x2\n1 0\n0 .\n");
  await site.click([1.5, 1.5]);
  await site.picture();
  await expect(site.finished).toBeHidden();
  await site.click([1.5, 1.5]);
  await expect(site.finished).toBeVisible();
});

test("a variant Sudoku is drawn, and its rules are stated", async ({ site, page }) => {
  await site.open("sudoku", SUDOKU);
  const classic = await site.picture();
  await site.open("sudoku", `${SUDOKU}thermo r1c1 r2c1\n`);
  await expect(page.locator(".rules")).toContainText("rise along a thermometer");
  expect(await site.picture()).not.toBe(classic);
});
