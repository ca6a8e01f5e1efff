// Setting by pointer and by keyboard.

import { signal } from "@preact/signals";
import { CELL, type Point, pointsBetween } from "../play/geometry.ts";
import * as setter from "./setter.ts";

/** How near a drag must come to the middle of a cell. A path may then cut a corner, and a room cannot. */
const REACH = { trace: 0.4 * CELL, join: 0.75 * CELL };

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Other keys that people press for those of a clue. */
const SYNONYMS: Partial<Record<string, string>> = { "*": "x", ",": ".", " ": "." };

/** The cells of the drag that is under way. */
export const trail = signal<number[]>([]);
/** The cell at which the keyboard stands, in a layer that is dragged. */
export const cursorCell = signal<number | undefined>();

function distance([x, y]: Point, [u, v]: Point): number {
  return Math.hypot(x - u, y - v);
}

/** The index of the item with the least score, and of several the last. A score of Infinity rules an item out. */
function least<T>(items: readonly T[], score: (item: T) => number): number | undefined {
  const scores = items.map(score);
  const best = scores.reduce((a, b) => Math.min(a, b), Infinity);
  return best < Infinity ? scores.lastIndexOf(best) : undefined;
}

function siteNear(point: Point, reach: number): number | undefined {
  return least(setter.layer.value?.sites ?? [], ({ spots }) => {
    const nearest = Math.min(...spots.map((spot) => distance(spot, point)));
    return nearest <= reach ? nearest : Infinity;
  });
}

export function draggedGesture(): keyof typeof REACH | undefined {
  const gesture = setter.layer.value?.gesture;
  return gesture === "join" || gesture === "trace" ? gesture : undefined;
}

function enterCell(cell: number | undefined): void {
  if (cell !== undefined && !trail.value.includes(cell)) trail.value = [...trail.value, cell];
}

function cellNear(point: Point, reach: number): number | undefined {
  return least(setter.design.value?.cells ?? [], (centre) => {
    const away = distance(centre, point);
    return away <= reach ? away : Infinity;
  });
}

/** Ends a drag. A click on a path chooses it, and makes no new one. */
export function endTrail(): void {
  const cells = trail.value;
  trail.value = [];
  const centre = cells.length === 1 ? setter.design.value?.cells[cells[0] ?? 0] : undefined;
  const path = centre && draggedGesture() === "trace" ? siteNear(centre, 0) : undefined;
  if (path !== undefined) setter.choose(() => path);
  else if (cells.length > 0) setter.drag(cells);
}

/** From a press to its release. The secondary button erases. */
export class SettingDrag {
  private last: Point;

  constructor(
    private readonly first: Point,
    private readonly isSecondary: boolean,
  ) {
    this.last = first;
    cursorCell.value = undefined;
    if (draggedGesture() && !isSecondary) enterCell(cellNear(first, REACH.join));
  }

  moveTo(point: Point): void {
    const gesture = draggedGesture();
    if (!gesture || this.isSecondary) return;
    for (const passed of pointsBetween(this.last, point)) enterCell(cellNear(passed, REACH[gesture]));
    this.last = point;
  }

  release(): void {
    if (trail.value.length > 0) {
      endTrail();
      return;
    }
    const gesture = setter.layer.value?.gesture;
    if (gesture === "join") return;
    // The labels of a margin may reach far from the board.
    setter.choose(() => siteNear(this.first, gesture === "trace" ? REACH.join : Infinity));
    if (this.isSecondary) setter.erase();
    else if (gesture === "cycle") setter.cycle();
  }

  cancel(): void {
    trail.value = [];
  }
}

/** Of some points, the next from one of them in a direction. One that is straight ahead comes before a nearer one. */
function next(points: readonly (Point | undefined)[], from: number | undefined, [dx, dy]: Point): number | undefined {
  const start = from === undefined ? undefined : points[from];
  if (!start) return 0;
  const found = least(points, (point) => {
    if (!point) return Infinity;
    const [x, y] = [point[0] - start[0], point[1] - start[1]];
    const ahead = x * dx + y * dy;
    return ahead > 0 ? ahead + 1.5 * Math.abs(x * dy - y * dx) : Infinity;
  });
  return found ?? from;
}

function firstSpots(): (Point | undefined)[] {
  return setter.layer.value?.sites.map(({ spots }) => spots[0]) ?? [];
}

function move(arrow: Point, draws: boolean): void {
  if (!draggedGesture()) {
    setter.choose(() => next(firstSpots(), setter.siteIndex.value, arrow));
    return;
  }
  if (draws) enterCell(cursorCell.value);
  cursorCell.value = next(setter.design.value?.cells ?? [], cursorCell.value, arrow);
  if (draws) enterCell(cursorCell.value);
}

/** Returns whether the key has a meaning here. */
export function pressKey({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  const arrow = ARROWS[key];
  const keys = setter.layer.value?.keys ?? [];
  // In other layers, Space stands for a click.
  const synonym = setter.layer.value?.gesture === "spell" ? SYNONYMS[key] : undefined;
  const own = [key, key.toLowerCase(), key.toUpperCase(), synonym].find((meant) => meant && keys.includes(meant));
  if (altKey) return false;
  if (ctrlKey || metaKey) {
    if (!["y", "z"].includes(key.toLowerCase())) return false;
    setter.step(key === "y" || shiftKey ? "redo" : "undo");
  } else if (arrow) move(arrow, shiftKey);
  else if (own) setter.press(own);
  else if (key === "Backspace" || key === "Delete") setter.erase();
  else if (key !== " " && key !== "Enter") return false;
  else if (setter.layer.value?.gesture === "cycle") setter.cycle();
  else if (draggedGesture()) {
    enterCell(cursorCell.value);
    endTrail();
  }
  return true;
}
