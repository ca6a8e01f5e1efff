// Setting a puzzle as a user does. The example to build, and its answer, come from the page's own module.

import { expect } from "@playwright/test";
import { readFileSync } from "node:fs";
import * as cpz from "../../target/web-bindings/cpz_web.js";
import type { Site, Spot } from "./site.ts";

Object.assign(globalThis, { reportProgress: () => {} });
cpz.initSync({ module: readFileSync(new URL("../../target/web/cpz.wasm", import.meta.url)) });

export const KINDS = cpz.catalogue().kinds;

export type Point = [number, number];

/** A way to work the page. Points are those of the board's picture. */
export interface Hand {
  button(name: string): Promise<void>;
  click(point: Point): Promise<void>;
  drag(points: Point[]): Promise<void>;
  key(key: string): Promise<void>;
}

const spot = ([x, y]: Point): Spot => [x / 10, y / 10];

export function mouse(site: Site): Hand {
  const inView = async (work: () => Promise<void>) => {
    await site.picture();
    await site.board.scrollIntoViewIfNeeded();
    await work();
  };
  return {
    button: (name) => site.button(name).click(),
    click: (point) => inView(() => site.click(spot(point))),
    drag: ([first = [0, 0], ...rest]) => inView(() => site.drag(spot(first), ...rest.map(spot))),
    key: (key) => site.page.locator(".keypad").getByRole("button", { name: key, exact: true }).click(),
  };
}

export function finger(site: Site): Hand {
  const inView = async (work: () => Promise<void>) => {
    await site.picture();
    await site.board.evaluate((board) => board.scrollIntoView({ block: "center" }));
    await work();
  };
  return {
    button: (name) => site.button(name).tap(),
    click: (point) => inView(async () => site.page.touchscreen.tap(...(await site.pixel(spot(point))))),
    drag: (points) => inView(() => site.swipe(points.map(spot), { rest: true })),
    key: (key) => site.page.locator(".keypad").getByRole("button", { name: key, exact: true }).tap(),
  };
}

/** The two arrows that lead from one point towards another, the better first. */
function arrows([x, y]: Point, [u, v]: Point): string[] {
  const [across, down] = [u > x ? "ArrowRight" : "ArrowLeft", v > y ? "ArrowDown" : "ArrowUp"];
  return Math.abs(u - x) >= Math.abs(v - y) ? [across, down] : [down, across];
}

export function keyboard(site: Site): Hand {
  /** The middle of the cursor; of one over several cells, that of the first. */
  const cursor = async (): Promise<Point | undefined> => {
    await site.picture();
    return site.board.locator(".cursor.shown").evaluateAll(([mark]): Point | undefined => {
      const [x, y, side] = (
        mark?.getAttribute("d")?.match(/-?[\d.]+/g) ?? ["x", "y", "width"].map((name) => mark?.getAttribute(name))
      ).map(Number);
      return side && x !== undefined && y !== undefined ? [x + side / 2, y + side / 2] : undefined;
    });
  };
  /** Heads for a point, and tries the other arrows wherever it comes back to. */
  const goTo = async (target: Point) => {
    await site.board.focus();
    const visits = new Map<string, number>();
    for (let tries = 0; tries < 100; tries++) {
      const at = await cursor();
      if (at && Math.hypot(at[0] - target[0], at[1] - target[1]) < 1) return;
      const count = visits.get(String(at)) ?? 0;
      visits.set(String(at), count + 1);
      const choices = [...arrows(at ?? target, target), ...arrows(target, at ?? target)];
      await site.press(choices[count % choices.length] ?? "");
    }
    throw new Error(`the arrows do not lead to ${String(target)}`);
  };
  return {
    button: (name) => site.button(name).press("Enter"),
    async click(point) {
      await goTo(point);
      await site.press("Space");
    },
    async drag([first = [0, 0], ...rest]) {
      await goTo(first);
      await site.page.keyboard.down("Shift");
      for (const [index, point] of rest.entries()) await site.press(arrows(rest[index - 1] ?? first, point)[0] ?? "");
      await site.page.keyboard.up("Shift");
    },
    key: (key) => site.board.press(key),
  };
}

/** A walk that passes through all of some points, of which each is a cell away from another. */
function walk(cells: Point[], from = 0, seen = new Set<number>()): Point[] {
  const here = cells[from] ?? [0, 0];
  seen.add(from);
  const path = [here];
  for (const [index, [x, y]] of cells.entries()) {
    if (!seen.has(index) && Math.hypot(x - here[0], y - here[1]) === 10) path.push(...walk(cells, index, seen), here);
  }
  return path;
}

export async function openBlank(site: Site, hand: Hand, { name, title }: cpz.KindInfo, size: string): Promise<void> {
  await site.page.goto("/");
  await hand.button("To set myself");
  await hand.button(title);
  await site.page.getByLabel("Width x height").fill(size);
  await hand.button("Resize");
  await expect(site.editor).toHaveValue(cpz.begin(name, size));
}

export async function chooseLayer(site: Site, hand: Hand, name: string): Promise<void> {
  const choice = site.page.getByLabel("Sort of clue");
  if ((await choice.count()) === 0) return;
  if ((await choice.locator("option").count()) > 0) await choice.selectOption(name);
  else await hand.button(name);
}

/** Builds a puzzle from a blank board, and checks that the page has it. */
export async function build(site: Site, hand: Hand, kind: cpz.KindInfo, text: string): Promise<void> {
  const target = cpz.design({ kind: kind.name, text }, "none");
  const blank = cpz.design({ kind: kind.name, text: cpz.begin(kind.name, target.size) }, "none");
  await openBlank(site, hand, kind, target.size);
  for (const [index, { name, gesture, keys, sites }] of target.layers.entries()) {
    const clued = sites.filter(({ value }) => gesture === "trace" || value !== "");
    if (clued.length === 0 || JSON.stringify(sites) === JSON.stringify(blank.layers[index]?.sites)) continue;
    await chooseLayer(site, hand, name);
    if (gesture === "join") {
      for (const label of new Set(clued.map(({ value }) => value))) {
        await hand.drag(walk(clued.filter(({ value }) => value === label).flatMap(({ spots }) => spots)));
      }
      continue;
    }
    for (const { spots, value } of clued) {
      const [first] = spots;
      if (gesture === "trace") await hand.drag(spots);
      else if (first) await hand.click(first);
      if (gesture !== "cycle") for (const key of value) await hand.key(key);
      else if (!first || value !== keys[0]) await hand.key(value);
    }
  }
  const canonical = (written: string) => cpz.open({ kind: kind.name, text: written }).canonicalText;
  await site.picture();
  expect(canonical(await site.editor.inputValue())).toBe(canonical(text));
  await expect(site.page.getByText("It has one answer.")).toBeVisible();
}

/** Enters the answer of the puzzle on the board, leaving out what is background. */
export async function play(site: Site, hand: Hand, source: cpz.Source): Promise<void> {
  const board = cpz.open(source);
  const answer = new Map(cpz.solve(source).writes);
  for (const move of board.moves.filter((fills) => fills.every(([place, entry]) => answer.get(place) === entry))) {
    const [place, entry] = move[0] ?? [0, ""];
    const tool = board.tools.find(({ symbols }) => symbols.includes(entry));
    const centre = board.places[place]?.centre;
    if (!tool || !centre || tool.isBackground) continue;
    if (!board.isLattice && board.tools.length > 3) {
      await hand.click(centre);
      await hand.key(tool.name);
    } else {
      await hand.button(tool.name);
      await hand.click(centre);
    }
  }
  await expect(site.finished).toBeVisible();
}
