// The puzzle is in the fragment of the address, which a browser does not send to the server.

import type { Source } from "cpz";

/** How a puzzle was generated. */
export interface Recipe {
  grade: string;
  seed: string;
}

/** A puzzle, with its recipe if it has one. */
export interface Linked extends Source {
  recipe?: Recipe;
}

/** The puzzle of a link to this page, wherever that is served. */
export function linkedSource(link: string): Linked | undefined {
  if (!URL.canParse(link)) return undefined;
  const fields = new URLSearchParams(new URL(link).hash.slice(1));
  const [kind, grade, seed] = [fields.get("kind"), fields.get("grade"), fields.get("seed")];
  if (kind === null) return undefined;
  return { kind, text: fields.get("puzzle") ?? "", ...(grade && seed && { recipe: { grade, seed } }) };
}

export function linkTo({ kind, text, recipe }: Linked): string {
  return new URL(`#${new URLSearchParams({ kind, puzzle: text, ...recipe }).toString()}`, location.href).href;
}

/**
 * The key of its draft, if the board of the address was being set in this tab. It is the state of the entry in the
 * browser's history, and no part of the address, so that a link always opens for play.
 */
export function settingKey(): string | undefined {
  return typeof history.state === "string" ? history.state : undefined;
}

/** With `push`, the Back button returns to the puzzle before. */
export function setAddress(source: Linked, how: "push" | "replace", draftKey?: string): void {
  const link = linkTo(source);
  if (link === location.href && draftKey === settingKey()) return;
  if (how === "push") history.pushState(draftKey, "", link);
  else history.replaceState(draftKey, "", link);
}
