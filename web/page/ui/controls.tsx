import type { Game } from "../play/game.ts";
import { OPEN } from "../play/moves.ts";
import type { Telling } from "../play/teller.ts";

/** The word for carrying out a hint. */
export function applyLabel({ story: { writes } }: Telling): string {
  if (writes.length === 0) return "Done";
  return writes.every(([, entry]) => entry === OPEN) ? "Remove" : "Apply";
}

function hintLabel(telling: Telling | undefined): string {
  if (!telling?.isHint) return "Hint";
  return telling.at + 1 < telling.story.frames.length ? "Next" : applyLabel(telling);
}

/** No button is ever disabled, as it would lose the keyboard's focus. */
export function Controls({ game }: { game: Game }) {
  const { history, teller } = game;
  return (
    <div class="row controls">
      <button id="hint" class="primary" onClick={() => teller.advance()}>
        {hintLabel(teller.telling.value)}
      </button>
      <button aria-disabled={!history.canUndo.value} onClick={() => history.undo()}>
        Undo
      </button>
      <button aria-disabled={!history.canRedo.value} onClick={() => history.redo()}>
        Redo
      </button>
      <button onClick={() => game.restart()}>Restart</button>
    </div>
  );
}
