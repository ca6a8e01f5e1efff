import type { Catalogue } from "cpz";
import { useEffect, useLayoutEffect } from "preact/hooks";
import * as workspace from "../workspace.ts";
import type { Game } from "../play/game.ts";
import { Keyboard } from "../play/keyboard.ts";
import { BOARD_ID, BoardView } from "./board.tsx";
import { Busy } from "./busy.tsx";
import { Controls } from "./controls.tsx";
import { Editor } from "./editor.tsx";
import { Generator } from "./generator.tsx";
import { Help } from "./help.tsx";
import { Palette } from "./palette.tsx";
import { Share } from "./share.tsx";
import { Status } from "./status.tsx";

/** The keys of a game work everywhere but in the forms, where only Escape does. Returns how to stop. */
function listenToKeys(game: Game): () => void {
  const keyboard = new Keyboard(game);
  const onKeyDown = (event: KeyboardEvent) => {
    const { target, key } = event;
    if (!(target instanceof Element) || (target.closest("aside") && key !== "Escape")) return;
    // With nothing in focus, the arrows scroll the page.
    if (target === document.body && key.startsWith("Arrow")) return;
    if (keyboard.press(event, target.id === BOARD_ID)) event.preventDefault();
  };
  const listening = new AbortController();
  addEventListener("keydown", onKeyDown, { signal: listening.signal });
  addEventListener("keyup", ({ key }) => key === "Shift" && keyboard.endStroke(), { signal: listening.signal });
  return () => listening.abort();
}

export function App({ catalogue }: { catalogue: Catalogue }) {
  const game = workspace.game.value;
  const kind = catalogue.kinds.find(({ name }) => name === game?.board.source.kind);
  useLayoutEffect(() => game && listenToKeys(game), [game]);
  useEffect(() => {
    document.title = kind ? `${kind.title} - cpz` : "cpz";
  }, [kind]);

  return (
    <main>
      <header>
        <h1>
          {kind?.title ?? "cpz"} <small>{game?.board.size.replace("x", " × ")}</small>
        </h1>
        <p class="rules">{[kind?.rules, ...(game?.board.ownRules ?? [])].join(" ")}</p>
      </header>
      {game && (
        <>
          <section class="table">
            <BoardView game={game} />
            <Palette game={game} />
          </section>
          <section class="talk">
            <Controls game={game} />
            <Status game={game} />
          </section>
        </>
      )}
      <aside tabIndex={-1}>
        <Generator catalogue={catalogue} shown={kind} />
        <Editor catalogue={catalogue} />
        {game && <Share game={game} />}
        {game && <Help game={game} />}
      </aside>
      <Busy />
    </main>
  );
}
