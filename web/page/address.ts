// The puzzle is in the fragment of the address, which a browser does not send to the server.

import type { Source } from "cpz";

export function addressedSource(): Source | undefined {
  const fields = new URLSearchParams(location.hash.slice(1));
  const kind = fields.get("kind");
  const text = fields.get("puzzle");
  return kind === null || text === null ? undefined : { kind, text };
}

/** With `push`, the Back button returns to the puzzle before. */
export function setAddress({ kind, text }: Source, how: "push" | "replace"): void {
  const hash = `#${new URLSearchParams({ kind, puzzle: text }).toString()}`;
  if (hash === location.hash) return;
  if (how === "push") history.pushState(null, "", hash);
  else history.replaceState(null, "", hash);
}
