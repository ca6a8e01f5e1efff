// The puzzle is in the fragment of the address, which a browser does not send to the server.

import type { Source } from "cpz";

/** The puzzle of a link to this page, wherever that is served. */
export function linkedSource(link: string): Source | undefined {
  if (!URL.canParse(link)) return undefined;
  const fields = new URLSearchParams(new URL(link).hash.slice(1));
  const kind = fields.get("kind");
  return kind === null ? undefined : { kind, text: fields.get("puzzle") ?? "" };
}

/** With `push`, the Back button returns to the puzzle before. */
export function setAddress({ kind, text }: Source, how: "push" | "replace"): void {
  const hash = `#${new URLSearchParams({ kind, puzzle: text }).toString()}`;
  if (hash === location.hash) return;
  if (how === "push") history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}
