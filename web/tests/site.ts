// The page as a user sees it.

import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { createHash } from "node:crypto";
import { MAGNETS } from "./puzzles.ts";

/** In cells, from the top left corner of the board: the middle of the first cell is (0.5, 0.5). */
export type Spot = [x: number, y: number];

export class Site {
  readonly board: Locator;
  readonly status: Locator;
  readonly finished: Locator;
  readonly editor: Locator;

  constructor(readonly page: Page) {
    this.board = page.getByRole("application", { name: "Board" });
    this.status = page.locator(".status");
    this.finished = page.getByText("Finished.");
    this.editor = page.getByLabel("Text of the puzzle");
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async visit(address = addressOf("magnets", MAGNETS)): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.board.waitFor();
  }

  open(kind: string, puzzle: string): Promise<void> {
    return this.visit(addressOf(kind, puzzle));
  }

  async unfold(panel: string): Promise<void> {
    const summary = this.page.locator("details:not([open]) > summary", { hasText: panel });
    if ((await summary.count()) > 0) await summary.click();
  }

  kinds(): Promise<string[]> {
    return this.page.getByLabel("Kind").locator("option").allTextContents();
  }

  async order(kind: string, grade: string, seed: number, size?: string): Promise<void> {
    await this.page.getByLabel("Kind").selectOption({ label: kind });
    if (size) await this.page.getByLabel("Size").first().fill(size);
    await this.page.getByLabel("Grade").selectOption(grade);
    await this.page.getByLabel("Seed").fill(String(seed));
    await this.button("Generate").click();
  }

  async generate(kind: string, grade: string, seed: number, size?: string): Promise<void> {
    const before = this.page.url();
    await this.order(kind, grade, seed, size);
    await this.page.waitForURL((url) => url.href !== before);
    await expect(this.page.getByRole("heading")).toContainText(kind);
  }

  /** One finger goes through some spots. With `rest`, it stays on the first for a moment. */
  async swipe(spots: Spot[], { rest }: { rest: boolean }): Promise<void> {
    const devtools = await this.page.context().newCDPSession(this.page);
    const pixels = await Promise.all(spots.map((spot) => this.pixel(spot)));
    // The times are given, so that a slow machine makes no rest of its own.
    const began = Date.now() / 1000;
    for (const [index, [x, y]] of pixels.entries()) {
      const timestamp = began + 0.02 * index + (rest && index > 0 ? 0.3 : 0);
      const type = index === 0 ? "touchStart" : "touchMove";
      await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }], timestamp });
    }
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  /** Pastes onto the page, or into a field that has the focus. */
  async paste(text: string): Promise<void> {
    const context = this.page.context();
    if (context.browser()?.browserType().name() === "chromium") await context.grantPermissions(["clipboard-write"]);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press("ControlOrMeta+V");
  }

  async drop(text: string, target = this.board): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle((dropped) => {
      const data = new DataTransfer();
      data.setData("text/plain", dropped);
      return data;
    }, text);
    await target.dispatchEvent("drop", { dataTransfer });
  }

  /** Where a spot of the board is in the window. */
  pixel([x, y]: Spot): Promise<[number, number]> {
    return this.board.locator("svg").evaluate(
      (svg: SVGSVGElement, point): [number, number] => {
        const pixel = new DOMPoint(point.x, point.y).matrixTransform(svg.getScreenCTM() ?? undefined);
        return [pixel.x, pixel.y];
      },
      { x: 10 * x, y: 10 * y },
    );
  }

  async click(spot: Spot, button: "left" | "right" = "left"): Promise<void> {
    await this.page.mouse.click(...(await this.pixel(spot)), { button });
  }

  async drag(first: Spot, ...rest: Spot[]): Promise<void> {
    await this.page.mouse.move(...(await this.pixel(first)));
    await this.page.mouse.down();
    for (const spot of rest) await this.page.mouse.move(...(await this.pixel(spot)));
    await this.page.mouse.up();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** The SVG of the board, once it is up to date. */
  async picture(): Promise<string> {
    await this.page.locator("#board[aria-busy=false]").waitFor();
    return this.board.locator(".picture").innerHTML();
  }

  /** The board as a printer gets it. */
  async printed(): Promise<string> {
    await this.picture();
    await this.page.emulateMedia({ media: "print" });
    const image = await this.board.screenshot();
    await this.page.emulateMedia({ media: null });
    return createHash("sha256").update(image).digest("hex");
  }

  /** How many outlines of a sort are lit. */
  async expectLit(sort: "clues" | "changes" | "mistakes" | "doubts", count: number): Promise<void> {
    await expect(this.board.locator(`.${sort}`)).toHaveAttribute("d", new RegExp(`^(M[^M]*){${count}}$`));
  }

  /** Types a text that reads, and waits for its board. */
  async edit(text: string): Promise<void> {
    const before = this.page.url();
    await this.unfold("Open");
    await this.editor.fill(text);
    await this.page.waitForURL((url) => url.href !== before);
  }

  /** The entries of the only puzzle that has been played, as they are stored. */
  async expectEntries(entries: string): Promise<void> {
    const stored = () => this.page.evaluate(() => JSON.parse(localStorage.getItem(localStorage.key(0) ?? "") ?? "{}"));
    await expect.poll(async () => (await stored()).entries?.join("")).toBe(entries.replaceAll(" ", ""));
  }
}

export function addressOf(kind: string, puzzle: string): string {
  return `/#${new URLSearchParams({ kind, puzzle }).toString()}`;
}

/** Every test also fails on an error in the page, or a request to another host. */
export const test = base.extend<{ site: Site }>({
  site: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      // The browser fetches the icon when it likes, and fails to if the page has been left by then.
      const isAboutIcon = `${message.text()} ${message.location().url}`.includes("icon.svg");
      if (message.type() === "error" && !isAboutIcon) faults.push(message.text());
    });
    context.on("request", (request) => new URL(request.url()).origin !== baseURL && faults.push(request.url()));
    await use(new Site(page));
    expect(faults).toEqual([]);
  },
});
