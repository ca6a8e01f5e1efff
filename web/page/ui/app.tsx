import type { Catalogue } from "cpz";
import { useEffect, useMemo } from "preact/hooks";
import * as workspace from "../workspace.ts";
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

export function App({ catalogue }: { catalogue: Catalogue }) {
  const game = workspace.game.value;
  const kind = catalogue.kinds.find(({ name }) => name === game?.board.source.kind);
  const keyboard = useMemo(() => game && new Keyboard(game), [game]);
  useEffect(() => {
    document.title = kind ? `${kind.title} - cpz` : "cpz";
  }, [kind]);

  // The keys of the game work from its buttons too, but not from the forms.
  const onKeyDown = (event: KeyboardEvent) => {
    if (!(event.target instanceof Element) || event.target.closest("aside")) return;
    if (keyboard?.press(event, event.target.id === BOARD_ID)) event.preventDefault();
  };
  const onKeyUp = (event: KeyboardEvent) => {
    if (event.key === "Shift") keyboard?.endStroke();
  };

  return (
    <main onKeyDown={onKeyDown} onKeyUp={onKeyUp}>
      <header>
        <h1>
          {kind?.title ?? "cpz"} <small>{game?.board.size.replace("x", " × ")}</small>
        </h1>
        <p class="rules">{kind?.rules}</p>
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
      <aside>
        <Generator catalogue={catalogue} shown={kind} />
        <Editor catalogue={catalogue} />
        {game && <Share game={game} />}
        {game && <Help game={game} />}
      </aside>
      <Busy />
    </main>
  );
}
