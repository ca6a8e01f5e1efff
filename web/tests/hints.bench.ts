// Times each hint of a 10x10 puzzle of each kind and grade, from the click to the frame that shows it.

import type { Page } from "@playwright/test";
import { test } from "./site.ts";

function timeHint(page: Page): Promise<number> {
  return page.evaluate(async () => {
    const began = performance.now();
    document.getElementById("hint")?.click();
    while (!document.querySelector(".explanation")) await new Promise(requestAnimationFrame);
    // A task that is queued in an animation frame runs once that has been painted.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - began;
  });
}

test("hints on 10x10 boards", async ({ site, page }) => {
  test.setTimeout(0);
  await site.visit();
  const rows = [];
  for (const kind of await site.kinds()) {
    for (const grade of ["easy", "medium", "hard"]) {
      await site.generate(kind, grade, 1, "10");
      // A new worker, as after a link is opened.
      await site.visit(page.url());
      const times: number[] = [];
      while (!(await site.finished.isVisible())) {
        times.push(await timeHint(page));
        await page.locator(".explanation").getByRole("button", { name: "Apply" }).press("Enter");
        await site.picture();
      }
      const [first, sorted] = [times[0], times.toSorted((a, b) => a - b)];
      const [median, slowest] = [sorted[Math.floor(sorted.length / 2)], sorted.at(-1)];
      rows.push({
        kind,
        grade,
        hints: times.length,
        first: first?.toFixed(),
        median: median?.toFixed(),
        slowest: slowest?.toFixed(),
      });
    }
  }
  console.table(rows);
});
