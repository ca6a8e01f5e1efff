import { expect } from "@playwright/test";
import { AKARI, SUDOKU } from "./puzzles.ts";
import { build, chooseLayer, finger, keyboard, KINDS, mouse, openBlank, play } from "./setting.ts";
import { type Site, test } from "./site.ts";

function kindNamed(wanted: string) {
  const kind = KINDS.find(({ name }) => name === wanted);
  if (!kind) throw new Error(`no kind is called ${wanted}`);
  return kind;
}

async function set(site: Site, kind: string, text: string): Promise<void> {
  await site.open(kind, text);
  await site.button("Set clues").click();
  await expect(site.page.getByLabel("Width x height")).toBeVisible();
}

for (const kind of KINDS) {
  test(`the example of ${kind.title} is set from a blank board and played, by mouse`, async ({ site }) => {
    const source = { kind: kind.name, text: kind.example ?? "" };
    await build(site, mouse(site), kind, source.text);
    await site.button("Play it").click();
    await play(site, mouse(site), source);
  });
}

// Between them they have clues in cells, on edges, at corners, in margins, in regions, along paths and on the whole.
const EVERY_LAYER = [
  ["futoshiki", undefined],
  ["slant", undefined],
  ["battleship", undefined],
  ["kenken", undefined],
  ["sudoku", `${SUDOKU}thermo r1c1 r2c1\n`],
] as const;

for (const makeHand of [finger, keyboard]) {
  test.describe(`by ${makeHand.name}`, { tag: makeHand === finger ? "@chromium" : [] }, () => {
    if (makeHand === finger) test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

    for (const [name, text] of EVERY_LAYER) {
      test(`${name} is set and played`, async ({ site }) => {
        const [hand, source] = [makeHand(site), { kind: name, text: text ?? kindNamed(name).example ?? "" }];
        await build(site, hand, kindNamed(name), source.text);
        if (makeHand === finger) await expect(site.page.getByText("It has one answer.")).toBeInViewport();
        await hand.button("Play it");
        await play(site, hand, source);
      });
    }
  });
}

test("the verdict follows each click, and a repair is applied by one", async ({ site }) => {
  await set(site, "akari", "4x1\n. . # .\n");
  await expect(site.status).toContainText("It has several answers.");
  await site.expectLit("doubts", 2);
  await site.click([2.5, 0.5]);
  await expect(site.status).toContainText("There is no answer.");
  await site.expectLit("mistakes", 1);
  await site.status.getByRole("button", { name: "2", exact: true }).click();
  await expect(site.editor).toHaveValue("4x1\n. . 2 .\n");
  await expect(site.status).toContainText("It has one answer.It is easy");
  await site.button("Undo").click();
  await expect(site.editor).toHaveValue("4x1\n. . 0 .\n");
});

test("the board follows the text, and the address the board", async ({ site, page }) => {
  await set(site, "akari", AKARI);
  await site.editor.fill("3x1\n. 2 .\n");
  await expect(page.getByRole("heading")).toHaveText("Akari 3 × 1");
  await site.click([1.5, 0.5], "right");
  await expect(site.editor).toHaveValue("3x1\n. . .\n");
  await expect.poll(() => new URLSearchParams(new URL(page.url()).hash).get("puzzle")).toBe("3x1\n. . .\n");
  await site.editor.fill("3x1\n. x");
  await expect(page.getByRole("listitem")).toContainText("line 2");
  await expect(site.status).toBeHidden();
});

test("a blank board is finished, and spare clues are marked", async ({ site }) => {
  await openBlank(site, mouse(site), kindNamed("sudoku"), "6");
  await site.button("Finish this for me").click();
  await expect(site.status).toContainText("Every clue is needed.");
  await site.editor.fill(SUDOKU);
  await expect(site.status).toContainText("Any one of the 12 clues");
  await site.expectLit("clues", 12);
});

test("a board that is being set outlasts a reload, and is found once on the home page", async ({ site, page }) => {
  await set(site, "akari", "3x1\n. . .\n");
  await site.click([1.5, 0.5]);
  await expect(page).toHaveURL(/%23/);
  await page.reload();
  await expect(site.status).toContainText("It has one answer.");
  await site.click([0.5, 0.5]);
  await expect(page).toHaveURL(/%23.*%23/);
  await expectBoards(site, 1);
  await page.locator(".boards .tile").click();
  await expect(site.editor).toHaveValue("3x1\n# # .\n");
  await expect(site.status).toContainText("It has one answer.");
});

test("the address of a board that is being set opens for play elsewhere", async ({ site, page }) => {
  await set(site, "akari", AKARI);
  await site.visit(page.url());
  await expect(site.button("Hint")).toBeVisible();
});

test("a board that is no puzzle yet says why, and outlasts a reload and the Back button", async ({ site, page }) => {
  await openBlank(site, mouse(site), kindNamed("magnets"), "4x1");
  await site.drag([0.5, 0.5], [2.5, 0.5]);
  await expect(site.status).toContainText("Not a puzzle yet");
  await expect(site.button("Play it")).toBeDisabled();
  await expect(page).toHaveURL(/puzzle=%7B/);
  const picture = await site.picture();
  await page.reload();
  await expect.poll(() => site.picture()).toBe(picture);
  await page.evaluate(() => history.back());
  await expect(site.button("To set myself")).toBeVisible();
  await page.evaluate(() => history.forward());
  await expect.poll(() => site.picture()).toBe(picture);
});

test("the rules that a board has while it is being set are its own", async ({ site, page }) => {
  await set(site, "sudoku", SUDOKU);
  await expect(page.getByLabel("Sort of clue")).toContainText("cage: the numbers in a cage differ");
  await chooseLayer(site, mouse(site), "cage");
  await mouse(site).drag([
    [5, 5],
    [15, 5],
  ]);
  await expect(page.locator(".rules")).toContainText("The numbers in a cage differ");
});

test("keys go to a sort of clue once it is chosen, and a list may be typed with commas or spaces", async ({
  site,
  page,
}) => {
  await openBlank(site, mouse(site), kindNamed("battleship"), "6x6");
  await site.button("fleet").click();
  await page.keyboard.type("3,2 2");
  await expect(page.locator(".how")).toContainText("fleet: 3.2.2");
});

async function expectBoards(site: Site, count: number): Promise<void> {
  await site.page.getByRole("link", { name: "All puzzles" }).click();
  await expect(site.page.locator(".boards .tile:has(path)")).toHaveCount(count);
}

const AFTER_A_CLICK: Record<string, (site: Site) => Promise<void>> = {
  "typing while it is played": async (site) => {
    await site.button("Play it").click();
    await site.edit("3x1\n. 2 .\n");
  },
  "an emptied text": (site) => site.editor.fill(""),
};

for (const [name, go] of Object.entries(AFTER_A_CLICK)) {
  test(`a board that was set outlasts ${name}`, async ({ site, page }) => {
    await set(site, "akari", "3x1\n. . .\n");
    await site.click([1.5, 0.5]);
    await expect(page).toHaveURL(/%23/);
    await go(site);
    await expectBoards(site, 1);
    await page.locator(".boards .tile").click();
    await expect(site.editor).toHaveValue("3x1\n. # .\n");
  });
}

test("two boards that pass through one text are both kept", async ({ site, page }) => {
  for (const walls of [[0.5], [0.5, 2.5]]) {
    await set(site, "akari", "3x1\n. . .\n");
    for (const x of walls) await site.click([x, 0.5]);
    await site.picture();
    await expect(page).toHaveURL(/%23/);
  }
  await expectBoards(site, 2);
});

test("a pasted board has its own Undo, and a click settles its kind", async ({ site }) => {
  await set(site, "akari", "3x1\n. . .\n");
  await site.click([1.5, 0.5]);
  await site.drop("4x1\n. 1 # .\n");
  await expect(site.page.getByRole("heading")).toHaveText("Akari 4 × 1");
  await expect(site.button("Undo")).toBeDisabled();
  await site.click([0.5, 0.5]);
  await expect(site.page).toHaveURL(/kind=akari&puzzle=4x1/);
  await expectBoards(site, 2);
});

test("a half-drawn board can be set from its address elsewhere", async ({ site, page }) => {
  await openBlank(site, mouse(site), kindNamed("magnets"), "4x1");
  await site.drag([0.5, 0.5], [2.5, 0.5]);
  await expect(page).toHaveURL(/puzzle=%7B/);
  const address = page.url();
  await page.goto("about:blank");
  await page.goto(address);
  await page.getByRole("listitem").first().waitFor();
  await site.button("Set clues").click();
  await expect(site.status).toContainText("Not a puzzle yet");
});
