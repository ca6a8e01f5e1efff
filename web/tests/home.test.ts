import { expect } from "@playwright/test";
import { AKARI } from "./puzzles.ts";
import { test } from "./site.ts";

test.use({ viewport: { width: 360, height: 740 } });

test("the bare address shows every kind, and one of them begins a game with its grade and seed", async ({
  site,
  page,
}) => {
  await page.goto("/");
  await expect(site.button("Magnets")).toBeInViewport();
  await expect(page.locator(".tile:has(path)")).toHaveCount((await site.kinds()).length);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(360);
  await site.button("Hashi").click();
  await expect(site.board).toBeInViewport({ ratio: 0.99 });
  await page.reload();
  await expect(page.locator(".recipe")).toHaveText(/^easy, seed \d+$/);
  // After a reload, Firefox's driver would wait in `goBack` for a load that does not come.
  await page.evaluate(() => history.back());
  await expect(site.button("Magnets")).toBeVisible();
});

test("games and drafts are found again from the home page, the latest first", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await site.click([0.5, 0.5]);
  await site.generate("Tents", "medium", 7);
  await site.unfold("Open");
  await site.button("Solve").click();
  await expect(site.finished).toBeVisible();
  await site.editor.fill("half a text");
  await page.getByRole("link", { name: "All puzzles" }).click();
  await expect(page.locator(".games small")).toHaveText(["medium, seed 7, finished", ""]);
  await expect(page.locator(".draft")).toContainText("half a text");

  page.once("dialog", (dialog) => void dialog.accept());
  await site.button("Discard").first().click();
  await page.locator(".games .tile").click();
  await expect(page.getByRole("heading")).toHaveText("Akari 3 × 2");
  await expect(site.button("Undo")).toBeEnabled();
});

test("a game that was saved with no time and no recipe is listed", async ({ site, page }) => {
  await page.goto("/");
  const stored = '{"version":1,"entries":["*","#","*","?","*","."],"notes":[]}';
  await page.evaluate((value) => localStorage.setItem("cpz/akari/https://puzz.link/p?akari/3/2/gdh\n", value), stored);
  await page.reload();
  await expect(page.locator(".games small")).toHaveText("finished");
  await page.locator(".games .tile").click();
  await expect(site.finished).toBeVisible();
});

for (const [name, words] of [
  ["QuotaExceededError", "no room left"],
  ["SecurityError", "does not let this page store"],
] as const) {
  test(`a storage that throws a ${name} gets a plain message`, async ({ site, page }) => {
    await site.open("akari", AKARI);
    await page.evaluate((thrown) => {
      Storage.prototype.setItem = () => {
        throw new DOMException("jargon", thrown);
      };
    }, name);
    await site.click([0.5, 0.5]);
    await expect(site.status).toContainText(words);
  });
}
