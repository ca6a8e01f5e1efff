// Progress in the browser's local storage, with one item for each puzzle.

import type { Board } from "cpz";
import * as v from "valibot";
import type { Linked, Recipe } from "./address.ts";
import { messageOf } from "./engine.ts";
import type { Progress } from "./play/game.ts";
import type { Timeline } from "./play/history.ts";
import { type Moves, OPEN } from "./play/moves.ts";

const PREFIX = "cpz/";
const VERSION = 1;

/** The steps of undo, and of redo, that are stored. All games share a few megabytes. */
const MOST_STEPS = 100;

/** The places that one step changes, each with its entry and its pencil marks afterwards. */
const Step = v.array(v.tuple([v.number(), v.string(), v.array(v.string())]));
type Step = v.InferOutput<typeof Step>;

/** A place of the answer grid goes by its index, row by row. An entry is a symbol, or `?`. */
const Stored = v.object({
  version: v.literal(VERSION),
  entries: v.array(v.string()),
  notes: v.array(v.tuple([v.number(), v.array(v.string())])),
  undo: v.optional(v.array(Step), []),
  redo: v.optional(v.array(Step), []),
  /** In milliseconds since 1970. */
  time: v.optional(v.number(), 0),
  recipe: v.optional(v.object({ grade: v.string(), seed: v.string() })),
});

export interface SavedGame {
  key: string;
  source: Linked;
  entries: string[];
}

function parse(text: string | null) {
  return v.safeParse(v.pipe(v.string(), v.parseJson(), Stored), text);
}

/** The games that this version can read, the latest first. Throws if the storage is shut off. */
export function savedGames(): SavedGame[] {
  const found = Object.keys(localStorage).flatMap((key) => {
    const [, kind, text] = /^([^/]*)\/(.*)$/s.exec(key.slice(PREFIX.length)) ?? [];
    if (!key.startsWith(PREFIX) || kind === undefined || text === undefined) return [];
    const stored = parse(localStorage.getItem(key));
    if (!stored.success) return [];
    const { entries, time, recipe } = stored.output;
    return [{ key, source: { kind, text, ...(recipe && { recipe }) }, entries, time }];
  });
  return found.toSorted((a, b) => b.time - a.time);
}

/** The recipe that was saved with a game. Throws if the storage is shut off. */
export function storedRecipe(board: Board): Recipe | undefined {
  const stored = parse(localStorage.getItem(keyOf(board)));
  return stored.success ? stored.output.recipe : undefined;
}

/** Why the storage has thrown, in plain words. */
export function storageFault(error: unknown): string {
  if (!(error instanceof DOMException)) return messageOf(error);
  return error.name === "QuotaExceededError"
    ? "the browser has no room left for this page. Discard some games under All puzzles."
    : "the browser does not let this page store anything.";
}

export function keyOf({ source, canonicalText }: Board): string {
  return `${PREFIX}${source.kind}/${canonicalText}`;
}

/** Throws if the storage is shut off, or holds something else, such as the form of a later version. */
export function load(board: Board, moves: Moves): Timeline<Progress> {
  const text = localStorage.getItem(keyOf(board));
  if (text === null) return { past: [], present: { entries: board.start, notes: new Map() }, future: [] };
  const stored = parse(text);
  if (!stored.success) throw new Error("what is stored for this puzzle is in a form that this version cannot read");
  const { entries, notes, undo, redo } = stored.output;
  const present = { entries: moves.apply(board.start, [...entries.entries()]), notes: new Map(notes) };
  return { past: follow(present, undo, moves).toReversed(), present, future: follow(present, redo, moves) };
}

/** Throws if the storage is full. */
export function save(board: Board, { past, present, future }: Timeline<Progress>, recipe: Recipe | undefined): void {
  const stored: v.InferOutput<typeof Stored> = {
    version: VERSION,
    entries: [...present.entries],
    notes: [...present.notes],
    undo: stepsAlong(present, past.slice(-MOST_STEPS).toReversed()),
    redo: stepsAlong(present, future.slice(0, MOST_STEPS)),
    time: Date.now(),
    ...(recipe && { recipe }),
  };
  localStorage.setItem(keyOf(board), JSON.stringify(stored));
}

function stepsAlong(start: Progress, path: Progress[]): Step[] {
  return path.map(({ entries, notes }, index) => {
    const from = path[index - 1] ?? start;
    const changed = new Set<number>();
    entries.forEach((entry, place) => entry !== from.entries[place] && changed.add(place));
    for (const place of [...notes.keys(), ...from.notes.keys()]) {
      if (notes.get(place) !== from.notes.get(place)) changed.add(place);
    }
    return [...changed].map((place) => [place, entries[place] ?? OPEN, notes.get(place) ?? []]);
  });
}

/** The inverse of `stepsAlong`. */
function follow(start: Progress, steps: Step[], moves: Moves): Progress[] {
  let last = start;
  return steps.map((step) => {
    const entries = [...last.entries];
    const notes = new Map(last.notes);
    for (const [place, entry, marks] of step) {
      if (moves.isFree(place)) entries[place] = entry;
      if (marks.length > 0) notes.set(place, marks);
      else notes.delete(place);
    }
    last = { entries, notes };
    return last;
  });
}
