import { useEffect, useState } from "preact/hooks";
import { linkTo } from "../address.ts";
import { messageOf, renderer } from "../engine.ts";
import type { Game } from "../play/game.ts";

function download(name: string, type: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}

export function Share({ game }: { game: Game }) {
  const { source, size, exports } = game.board;
  const { wantsEntriesPrinted } = game;
  const stem = `${source.kind}-${size}`;
  const links = exports.flatMap((entry) =>
    "text" in entry && entry.text.startsWith("https://") ? [new URL(entry.text)] : [],
  );
  const [outcome, setOutcome] = useState("");
  useEffect(() => setOutcome(""), [game]);

  const copyLink = async () => {
    try {
      await navigator.clipboard.writeText(linkTo({ ...source, ...(game.recipe && { recipe: game.recipe }) }));
      setOutcome("The link is copied. It has the puzzle, and none of your entries.");
    } catch {
      setOutcome("The browser refused to copy. The link is the address of this page.");
    }
  };
  const savePicture = async () => {
    try {
      const { entries } = game.history.present.value;
      download(`${stem}.svg`, "image/svg+xml", await renderer.call((cpz) => cpz.sheet(source, [...entries])));
    } catch (error) {
      setOutcome(messageOf(error));
    }
  };

  return (
    <details>
      <summary>Share, save and print</summary>
      <div class="row">
        <button onClick={() => void copyLink()}>Copy the link</button>
        <button onClick={() => print()}>Print</button>
        <button
          aria-pressed={wantsEntriesPrinted.value}
          onClick={() => (wantsEntriesPrinted.value = !wantsEntriesPrinted.value)}
        >
          Print my entries too
        </button>
      </div>
      {links.length > 0 && (
        <div class="row">
          Open at
          {links.map((link) => (
            <a key={link.href} href={link.href} target="_blank" rel="noreferrer">
              {link.hostname}
            </a>
          ))}
        </div>
      )}
      <div class="row" role="group" aria-label="Save as">
        Save as
        {exports.map((entry) => (
          <button
            key={entry.format}
            aria-disabled={"refusal" in entry}
            onClick={() =>
              "text" in entry
                ? download(`${stem}-${entry.format}.txt`, "text/plain", entry.text)
                : setOutcome(entry.refusal)
            }
          >
            {entry.format}
          </button>
        ))}
        <button onClick={() => void savePicture()}>SVG</button>
      </div>
      <p role="status">{outcome}</p>
    </details>
  );
}
