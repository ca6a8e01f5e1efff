import { expect } from "@playwright/test";
import { readdir, readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { AKARI, HASHI, MAGNETS, SUDOKU } from "./puzzles.ts";
import { addressOf, test } from "./site.ts";

const MARKUP = "<img/src=x/onerror=alert(1)>";

test("a link shows its puzzle and the rules", async ({ site, page }) => {
  await site.visit();
  await expect(site.board).toBeInViewport({ ratio: 1 });
  await expect(page.getByText("Equal poles never share a side.")).toBeInViewport();
});

test("the site is under 1 MB compressed", async () => {
  const folder = new URL("../../target/web/", import.meta.url);
  let bytes = 0;
  for (const name of await readdir(folder)) bytes += gzipSync(await readFile(new URL(name, folder))).length;
  expect(bytes).toBeGreaterThan(0);
  expect(bytes).toBeLessThan(1_000_000);
});

test("a seed gives the puzzle that the README shows for the command line", async ({ site, page }) => {
  await site.visit();
  await site.generate("Tents", "medium", 7, "10");
  await site.unfold("Open");
  await page.getByLabel("Format").selectOption("tatham");
  await expect(site.editor).toHaveValue(/^10x10:/);
  const readme = await readFile(new URL("../../README.md", import.meta.url), "utf8");
  expect(readme).toContain(`--size 10 --difficulty medium --seed 7\n${await site.editor.inputValue()}`);
});

test("pasted text tells its kind, or asks for it", async ({ site, page }) => {
  await site.visit();
  const heading = page.getByRole("heading");
  await site.paste(SUDOKU);
  await expect(heading).toContainText("Sudoku");
  await site.paste("https://puzz.link/p?masyu/3/3/i00");
  await expect(heading).toContainText("Masyu");
  await site.paste(HASHI);
  await expect(page.getByText("The text does not tell its kind.")).toBeVisible();
  await site.button("Hashi").click();
  await expect(heading).toContainText("Hashi");
});

for (const { game, id, open, meant } of [
  { game: "Loopy with no flag", id: "7x7:a2b3c1d2e0f3g2n", open: "akari", meant: "Slitherlink 7 × 7" },
  { game: "Singles", id: "3x3:121233312", open: "hashi", meant: "Hitori 3 × 3" },
]) {
  test(`an ID of ${game} is asked about, though it fits the kind that is open`, async ({ site, page }) => {
    const question = page.getByText("The text does not tell its kind.");
    const dropIntoEditor = async () => {
      await site.unfold("Open");
      await site.editor.clear();
      await site.drop(id, site.editor);
    };
    for (const bring of [() => site.paste(id), () => site.drop(id), dropIntoEditor]) {
      await site.open(open, HASHI);
      await bring();
      await expect(question).toBeVisible();
      await expect(page.getByRole("heading")).toContainText("3 × 2");
    }
    await site.button(meant.replace(/ .*/, "")).click();
    await expect(page.getByRole("heading")).toHaveText(meant);
    await page.reload();
    await expect(page.getByRole("heading")).toHaveText(meant);
  });
}

test("a pasted text that is mended by typing does not take the kind that is open", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.paste("nonsense");
  await expect(page.getByRole("listitem")).toContainText("nonsense");
  await site.editor.fill("3x1:a2a");
  await expect(site.button("Slitherlink")).toBeVisible();
  await site.editor.fill("4x1:a2b");
  await site.button("Slitherlink").click();
  await expect(page.getByRole("heading")).toHaveText("Slitherlink 4 × 1");
  await site.editor.fill("5x1:a2c");
  await expect(page.getByRole("heading")).toHaveText("Slitherlink 5 × 1");
});

test("a dropped file may be UTF-16, and hold several puzzles and a fault", async ({ site, page }) => {
  await site.visit();
  const records = [{ input: AKARI }, { input: 7 }, { input: "1x1\n.\n" }].map((record) => JSON.stringify(record));
  const bytes = [...Buffer.from(`\ufeff${records.join("\r\n")}`, "utf16le")];
  const dataTransfer = await page.evaluateHandle((content) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(content)], "akari.jsonl"));
    return data;
  }, bytes);
  await site.board.dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("heading")).toHaveText("Akari 3 × 2");
  await expect(page.getByText("akari.jsonl:2: expected a record with the puzzle's text")).toBeVisible();
  await site.button("Next").click();
  await expect(page.getByRole("heading")).toHaveText("Akari 1 × 1");
});

test("several dropped files are refused, and none is passed over in silence", async ({ site, page }) => {
  await site.visit();
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    for (const name of ["a.txt", "b.txt"]) data.items.add(new File([text], name));
    return data;
  }, SUDOKU);
  await site.board.dispatchEvent("drop", { dataTransfer });
  await expect(page.getByRole("listitem")).toHaveText("the page opens one file at a time, not 2");
});

test("damaged text gets the command line's message, and the game goes on", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.paste(SUDOKU.replace("4 1 .", "4 1 9"));
  await site.button("Sudoku").click();
  await expect(page.getByRole("listitem")).toHaveText(/^line 2: expected .*, found `9`$/);
  await site.click([0.5, 0.5]);
  await site.expectEntries("*#? ???");
});

test("a puzzle that is pasted into a full field takes its place, and a clue goes in at the cursor", async ({
  site,
  page,
}) => {
  await site.open("sudoku", SUDOKU);
  await site.unfold("Open");
  await site.editor.press("ControlOrMeta+End");
  await site.paste("thermo r1c1 r2c1");
  await expect(site.editor).toHaveValue(`${SUDOKU}thermo r1c1 r2c1`);
  await expect(page.locator(".rules")).toContainText("thermometer");
  await site.paste(MAGNETS);
  await expect(site.editor).toHaveValue(MAGNETS);
  await expect(page.getByRole("heading")).toContainText("Magnets");
});

test("a cut-off ID gets the message of its own kind", async ({ site, page }) => {
  await site.open("sudoku", SUDOKU);
  await site.unfold("Open");
  await site.editor.focus();
  await site.paste("6x6:baadcebcdb,2,1,2");
  await site.button("Tents").click();
  await expect(page.getByRole("listitem")).toContainText("line 1: ");
  await expect(page.getByLabel("Read as")).toHaveValue("tents");
});

test("a text of very many lines is not put into the field", async ({ site }) => {
  await site.visit();
  await site.paste("1\n".repeat(95_000));
  await expect(site.editor).toHaveAttribute("placeholder", "The text is too long to edit here.");
  await expect(site.editor).toHaveValue("");
});

test("markup stays text, pasted or in the address", async ({ site, page }) => {
  await site.visit();
  await site.paste(MARKUP);
  await expect(page.getByRole("listitem")).toContainText(MARKUP);
  await expect(site.editor).toHaveValue(MARKUP);
  await site.paste(`A <b>bold</b> title\n${SUDOKU}`);
  await expect(page.getByRole("heading")).toContainText("Sudoku");
  await expect(page.locator("b, img")).toHaveCount(0);

  for (const address of [addressOf("akari", MARKUP), addressOf(MARKUP, AKARI)]) {
    await page.goto("about:blank");
    await page.goto(address);
    await expect(page.getByRole("listitem").first()).toContainText(MARKUP);
    await expect(page.locator("img")).toHaveCount(0);
  }
});

test("a link that is cut short says so, and a whole one can then be pasted", async ({ site, page, baseURL }) => {
  await page.goto("/#kind=ak");
  await expect(page.getByText("The link may have been cut short.")).toBeVisible();
  await site.paste(baseURL + addressOf("akari", AKARI));
  await expect(page.getByRole("heading")).toHaveText("Akari 3 × 2");
});

test("a size that cannot be made is refused with its cause", async ({ site, page }) => {
  await site.visit();
  await site.order("Tents", "easy", 1, "101");
  await expect(page.getByRole("listitem")).toContainText("with 1 to 100 cells a side");
});
