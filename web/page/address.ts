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

/** The state of an entry in the browser's history. It is not in the address, so that a link always opens for play. */
const SETTING = "setting";

/** Whether the board of the address was being set in this tab. */
export function wasSetting(): boolean {
  return history.state === SETTING;
}

/** With `push`, the Back button returns to the puzzle before. */
export function setAddress(source: Linked, how: "push" | "replace", isSetting: boolean): void {
  const [link, state] = [linkTo(source), isSetting ? SETTING : null];
  if (link === location.href && state === history.state) return;
  if (how === "push") history.pushState(state, "", link);
  else history.replaceState(state, "", link);
}
