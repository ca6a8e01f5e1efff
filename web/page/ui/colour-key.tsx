import type { Frame } from "cpz";

const MEANINGS = [
  ["clues", "clues in use"],
  ["changes", "being decided"],
  ["doubts", "supposed, or in doubt"],
  ["mistakes", "wrong, or in conflict"],
] as const;

/** What the colours on the board mean, of those that a frame has. `clues` gives green another meaning. */
export function ColourKey({ frame, clues }: { frame: Partial<Frame> | undefined; clues?: string }) {
  const lit = MEANINGS.filter(([mark]) => frame?.[mark]);
  if (lit.length === 0) return null;
  return (
    <div class="row colour-key">
      {lit.map(([mark, meaning]) => (
        <small key={mark}>
          <svg class="marks" viewBox="0 0 10 10" aria-hidden>
            <rect class={mark} x={1} y={1} width={8} height={8} />
          </svg>
          {(mark === "clues" && clues) || meaning}
        </small>
      ))}
    </div>
  );
}
