// The boards that are being set, and typed texts that no address holds. Each is an item of local storage, so that tabs
// do not overwrite each other's.

import { signal } from "@preact/signals";
import * as v from "valibot";

const PREFIX = "cpz-draft/";
const VERSION = 1;

const Stored = v.object({
  version: v.literal(VERSION),
  /** `null` if the text has not told its kind. */
  kind: v.nullable(v.string()),
  text: v.string(),
  /** Whether it was being set on the board. */
  isSetting: v.optional(v.boolean()),
  /** The puzzle that the typing began from, whose entries the text is to get. */
  origin: v.optional(v.object({ kind: v.string(), text: v.string() })),
});

export type Draft = Omit<v.InferOutput<typeof Stored>, "version">;

/** Those that the storage refused. They last as long as the page. */
const unstored = new Map<string, Draft>();

/** By key. */
export const drafts = signal(loadAll());

export function newDraftKey(): string {
  return `${PREFIX}${Date.now()}-${Math.random().toString(36).slice(2)}`;
}

/** Keeps a draft, or with `undefined` removes it. */
export function setDraft(key: string, draft: Draft | undefined): void {
  unstored.delete(key);
  try {
    if (draft) localStorage.setItem(key, JSON.stringify({ version: VERSION, ...draft }));
    else localStorage.removeItem(key);
  } catch {
    if (draft) unstored.set(key, draft);
  }
  refreshDrafts();
}

export function refreshDrafts(): void {
  drafts.value = new Map([...loadAll(), ...unstored]);
}

export function hasUnstoredDraft(): boolean {
  return unstored.size > 0;
}

function loadAll(): Map<string, Draft> {
  const found = new Map<string, Draft>();
  try {
    for (const key of Object.keys(localStorage)
      .filter((name) => name.startsWith(PREFIX))
      .toSorted()) {
      const stored = v.safeParse(v.pipe(v.string(), v.parseJson(), Stored), localStorage.getItem(key));
      if (stored.success) found.set(key, stored.output);
    }
  } catch {
    // A storage that is shut off holds none.
  }
  return found;
}
