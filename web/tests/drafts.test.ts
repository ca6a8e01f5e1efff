import { expect } from "@playwright/test";
import { AKARI, SUDOKU } from "./puzzles.ts";
import { type Site, test } from "./site.ts";

const HALF = "3x2\n. 3 .\n. .";

async function type(site: Site, text: string): Promise<void> {
  await site.unfold("Open");
  await site.editor.fill(text);
}

const INTERRUPTIONS: Record<string, (site: Site) => Promise<unknown>> = {
  "a paste": async (site) => {
    await site.editor.selectText();
    await site.paste(SUDOKU);
  },
  "a drop": (site) => site.drop(SUDOKU),
  Generate: (site) => site.generate("Tents", "easy", 5),
  "a reload": (site) => site.page.reload(),
  "a new visit": (site) => site.visit(),
};

for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
  test(`a half-typed puzzle outlasts ${name}, with its kind and its entries`, async ({ site, page }) => {
    await site.open("akari", AKARI);
    await site.click([0.5, 0.5]);
    await site.click([2.5, 0.5]);
    await site.click([1.5, 1.5]);
    await type(site, HALF);
    await interrupt(site);
    await expect(site.button("Check the puzzle")).toBeEnabled();
    await site.button("Resume").click();
    await expect(site.editor).toHaveValue(HALF);
    await expect(page.getByLabel("Read as")).toHaveValue("akari");

    await site.edit(AKARI.replace("3 .", "# ."));
    await expect(site.finished).toBeVisible();
    await page.reload();
    await expect(site.finished).toBeVisible();
    await expect(page.locator(".draft")).toHaveCount(0);
  });
}

test("each typed text that the address does not hold is kept until it is discarded", async ({ site, page }) => {
  for (const text of [HALF, "3x1:c\n3x1:a2a\n", `My title\n${AKARI}`]) {
    await site.open("akari", "1x1:a");
    await (text === HALF ? type(site, text) : site.edit(text));
  }
  await page.reload();
  await expect(page.locator(".draft")).toContainText(["My title", "3x1:c", "3x2"]);
  await site.button("Discard").first().click();
  await page.reload();
  await expect(page.locator(".draft")).toHaveCount(2);
});

test("with a full storage, a draft outlasts a drop, and a reload asks first", async ({ site, page }) => {
  await site.open("akari", AKARI);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await type(site, HALF);
  await site.drop(SUDOKU);
  await site.button("Resume").click();
  await expect(site.editor).toHaveValue(HALF);
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();
  await expect(site.editor).toHaveValue(HALF);
});
