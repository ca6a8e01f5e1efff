// The puzzle is in the fragment of the address, which a browser does not send to the server.

import type { Source } from "cpz";

/** The puzzle of a link to this page, wherever that is served. */
export function linkedSource(link: string): Source | undefined {
  if (!URL.canParse(link)) return undefined;
  const fields = new URLSearchParams(new URL(link).hash.slice(1));
  const kind = fields.get("kind");
  return kind === null ? undefined : { kind, text: fields.get("puzzle") ?? "" };
}

export function linkTo({ kind, text }: Source): string {
  return new URL(`#${new URLSearchParams({ kind, puzzle: text }).toString()}`, location.href).href;
}

/** With `push`, the Back button returns to the puzzle before. */
export function setAddress(source: Source, how: "push" | "replace"): void {
  const link = linkTo(source);
  if (link === location.href) return;
  if (how === "push") history.pushState(null, "", link);
  else history.replaceState(null, "", link);
}
