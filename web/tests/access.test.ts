import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { SUDOKU } from "./puzzles.ts";
import { test } from "./site.ts";

for (const colorScheme of ["light", "dark"] as const) {
  test(`axe-core finds no serious fault on any screen, in ${colorScheme}`, async ({ site, page }) => {
    await page.emulateMedia({ colorScheme });
    const expectNoFault = async () => {
      const { violations } = await new AxeBuilder({ page }).analyze();
      const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
      expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    };
    await site.open("sudoku", SUDOKU);
    await site.click([3.5, 0.5]);
    await site.press("4", "h");
    for (const panel of ["Open", "Share", "How to play"]) await site.unfold(panel);
    await expectNoFault();
    await site.button("Set clues").click();
    await expect(site.status).toContainText("could go");
    await expectNoFault();
    await page.getByRole("link", { name: "All puzzles" }).click();
    await expect(page.locator(".games")).toBeVisible();
    await expectNoFault();
  });
}
