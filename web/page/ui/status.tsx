import type { Game } from "../play/game.ts";
import { hasNextFrame, type Presentation, type Presenter } from "../play/presenter.ts";
import { BOARD_ID } from "./board.tsx";
import { ColourKey } from "./colour-key.tsx";
import { applyLabel } from "./controls.tsx";
import { Faults } from "./faults.tsx";
import { useReveal } from "./reveal.ts";

/** What there is to say about the board: a hint, a verdict, the broken rules, or that it is finished. */
export function Status({ game }: { game: Game }) {
  const { presenter, view } = game;
  const problems = [game.storageProblem.value, game.problem.value].filter((problem) => problem !== "");
  const presentation = presenter.presentation.value;
  const ref = useReveal(presentation ?? problems.join(), BOARD_ID);
  return (
    <div ref={ref} class="status" role="status" aria-atomic="false">
      <Faults messages={problems} />
      {game.choice.value === "missed" && <p class="card">Choose a place on the board first.</p>}
      {presentation?.isHint && <Hint presenter={presenter} presentation={presentation} />}
      {presentation && !presentation.isHint && <Verdict presenter={presenter} presentation={presentation} />}
      {!presentation && view.value?.isFinished && <p class="card success">Finished. Every rule holds.</p>}
      {!presentation && <Faults messages={view.value?.faults ?? []} />}
    </div>
  );
}

/** A button that goes away with its card hands the focus to one that stays. */
function andRefocus(action: () => void): () => void {
  return () => {
    action();
    document.getElementById("hint")?.focus({ preventScroll: true });
  };
}

function Hint({ presenter, presentation }: { presenter: Presenter; presentation: Presentation }) {
  const { at, explanation } = presentation;
  const frame = explanation.frames[at];
  const canSkip = explanation.writes.length > 0 && hasNextFrame(presentation);
  return (
    <div class="card explanation">
      <p class="told">{frame?.text}</p>
      <ColourKey frame={frame} />
      <div class="row">
        <small>
          {at + 1} of {explanation.frames.length}
          {frame?.rule && ` · ${frame.rule}`}
        </small>
        <button aria-disabled={at === 0} onClick={() => presenter.show(Math.max(at - 1, 0))}>
          Back
        </button>
        {at > 0 && explanation.working.length > 0 && (
          <button onClick={andRefocus(() => presenter.showWorking())}>Show the working</button>
        )}
        {canSkip && <button onClick={andRefocus(() => presenter.apply())}>{applyLabel(presentation)}</button>}
        <button onClick={andRefocus(() => presenter.close())}>Close</button>
      </div>
    </div>
  );
}

function Verdict({ presenter, presentation }: { presenter: Presenter; presentation: Presentation }) {
  return (
    <div class="card explanation">
      {presentation.explanation.frames.map((frame, at) => (
        <button key={at} class="told" aria-pressed={at === presentation.at} onClick={() => presenter.show(at)}>
          {frame.text}
        </button>
      ))}
      <ColourKey frame={presenter.frame.value} />
      <div class="row">
        <small>{presentation.explanation.frames.length > 1 && "Press one to see it on the board."}</small>
        <button onClick={andRefocus(() => presenter.close())}>Close</button>
      </div>
    </div>
  );
}
