// Progress in the browser's local storage, with one item for each puzzle.

import type { Board } from "cpz";
import * as v from "valibot";
import type { Progress } from "./play/game.ts";
import type { Timeline } from "./play/history.ts";
import { type Moves, OPEN } from "./play/moves.ts";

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
});

export function keyOf({ source, canonicalText }: Board): string {
  return `cpz/${source.kind}/${canonicalText}`;
}

/** Throws if the storage is shut off, or holds something else, such as the form of a later version. */
export function load(board: Board, moves: Moves): Timeline<Progress> {
  const text = localStorage.getItem(keyOf(board));
  if (text === null) return { past: [], present: { entries: board.start, notes: new Map() }, future: [] };
  const stored = v.safeParse(v.pipe(v.string(), v.parseJson(), Stored), text);
  if (!stored.success) throw new Error("what is stored for this puzzle is in a form that this version cannot read");
  const { entries, notes, undo, redo } = stored.output;
  const present = { entries: moves.apply(board.start, [...entries.entries()]), notes: new Map(notes) };
  return { past: follow(present, undo, moves).toReversed(), present, future: follow(present, redo, moves) };
}

/** Throws if the storage is full. */
export function save(board: Board, { past, present, future }: Timeline<Progress>): void {
  const stored: v.InferOutput<typeof Stored> = {
    version: VERSION,
    entries: [...present.entries],
    notes: [...present.notes],
    undo: stepsAlong(present, past.slice(-MOST_STEPS).toReversed()),
    redo: stepsAlong(present, future.slice(0, MOST_STEPS)),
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
