// Times the verdict on a 10x10 board of each kind, from a click that changes a clue to the frame that shows it.

import * as cpz from "../../target/web-bindings/cpz_web.js";
import { chooseLayer, KINDS, mouse } from "./setting.ts";
import { test } from "./site.ts";

const CLICKS = 10;

test("verdicts on 10x10 boards", async ({ site, page }) => {
  test.setTimeout(0);
  const times: number[] = [];
  for (const { name } of KINDS) {
    const source = cpz.generate({ kind: name, size: "10", grade: "easy", seed: "2", options: [] });
    const { layers } = cpz.design(source, "none");
    const [layer] = layers.toSorted(
      (a, b) => Number(a.gesture === "join") - Number(b.gesture === "join") || b.sites.length - a.sites.length,
    );
    const clued = layer?.sites.filter(({ value, spots }) => value !== "" && spots.length > 0) ?? [];
    if (!layer) continue;
    await site.open(name, source.text);
    await site.button("Set clues").click();
    await page.locator(".verdict").waitFor();
    await chooseLayer(site, mouse(site), layer.name);
    for (const { spots } of clued.slice(0, CLICKS)) {
      const timing = page.evaluate(async () => {
        const field = document.querySelector("textarea");
        const text = () => field?.value;
        const before = text();
        const { timeStamp } = await new Promise<Event>((resolve) =>
          addEventListener("pointerup", resolve, { once: true }),
        );
        const isJudged = () => text() !== before && document.querySelector(".verdict, .status .faults");
        while (!isJudged() && performance.now() - timeStamp < 2000) await new Promise(requestAnimationFrame);
        return text() === before ? undefined : performance.now() - timeStamp;
      });
      const [x, y] = spots[0] ?? [0, 0];
      await site.click([x / 10, y / 10], layer.gesture === "join" ? "left" : "right");
      const time = await timing;
      if (time !== undefined) times.push(time);
      // A setter looks at the verdict before the next click.
      await page.waitForTimeout(250);
    }
  }
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor(share * (sorted.length - 1))]?.toFixed();
  console.table([{ clicks: times.length, median: at(0.5), ninth_decile: at(0.9), slowest: at(1) }]);
});
