import { canAsk } from "../engine.ts";
import type { Game } from "../play/game.ts";
import { OPEN } from "../play/moves.ts";
import { hasNextFrame, type Presentation } from "../play/presenter.ts";

/** The word for carrying out a hint. */
export function applyLabel({ explanation: { writes } }: Presentation): string {
  if (writes.length === 0) return "Done";
  return writes.every(([, entry]) => entry === OPEN) ? "Remove" : "Apply";
}

function hintLabel(presentation: Presentation | undefined): string {
  if (!presentation?.isHint) return "Hint";
  return hasNextFrame(presentation) ? "Next" : applyLabel(presentation);
}

/** No button is ever disabled, as it would lose the keyboard's focus. */
export function Controls({ game }: { game: Game }) {
  const { history, presenter } = game;
  return (
    <div class="row controls">
      <button
        id="hint"
        class="primary"
        aria-disabled={game.isFinished.value || (!canAsk.value && !presenter.presentation.value?.isHint)}
        onClick={() => presenter.advance()}
      >
        {hintLabel(presenter.presentation.value)}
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
