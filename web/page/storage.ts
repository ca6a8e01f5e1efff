// Progress in the browser's local storage, with one item for each puzzle.

import type { Board } from "cpz";
import * as v from "valibot";

const VERSION = 1;

/** A place of the answer grid goes by its index, row by row. An entry is a symbol, or `?`. */
const Stored = v.object({
  version: v.literal(VERSION),
  entries: v.array(v.string()),
  notes: v.array(v.tuple([v.number(), v.array(v.string())])),
});

export type Saved = Omit<v.InferOutput<typeof Stored>, "version">;

export function keyOf({ source, canonicalText }: Board): string {
  return `cpz/${source.kind}/${canonicalText}`;
}

/** Throws if the storage is shut off, or holds something else, such as the form of a later version. */
export function load(board: Board): Saved | undefined {
  const text = localStorage.getItem(keyOf(board));
  if (text === null) return undefined;
  const stored = v.safeParse(v.pipe(v.string(), v.parseJson(), Stored), text);
  if (!stored.success) throw new Error("what is stored for this puzzle is in a form that this version cannot read");
  return stored.output;
}

/** Throws if the storage is full. */
export function save(board: Board, saved: Saved): void {
  localStorage.setItem(keyOf(board), JSON.stringify({ version: VERSION, ...saved }));
}
