import type { Game } from "../play/game.ts";
import type { Teller, Telling } from "../play/teller.ts";
import { applyLabel } from "./controls.tsx";
import { Faults } from "./faults.tsx";

/** What there is to say about the board: a hint, a verdict, the broken rules, or that it is finished. */
export function Status({ game }: { game: Game }) {
  const { teller, view, problem } = game;
  const telling = teller.telling.value;
  return (
    <div class="status" role="status" aria-atomic="false">
      {problem.value && <Faults messages={[problem.value]} />}
      {telling?.isHint && <Hint teller={teller} telling={telling} />}
      {telling && !telling.isHint && <Verdict teller={teller} telling={telling} />}
      {!telling && view.value?.isFinished && <p class="card success">Finished. Every rule holds.</p>}
      {!telling && <Faults messages={view.value?.faults ?? []} />}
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

function Hint({ teller, telling }: { teller: Teller; telling: Telling }) {
  const { at, story } = telling;
  const frame = story.frames[at];
  const canSkip = story.writes.length > 0 && at + 1 < story.frames.length;
  return (
    <div class="card story">
      <p class="told">{frame?.text}</p>
      <div class="row">
        <small>
          {at + 1} of {story.frames.length}
          {frame?.rule && ` · ${frame.rule}`}
        </small>
        <button aria-disabled={at === 0} onClick={() => teller.show(Math.max(at - 1, 0))}>
          Back
        </button>
        {canSkip && <button onClick={andRefocus(() => teller.apply())}>{applyLabel(telling)}</button>}
        <button onClick={andRefocus(() => teller.close())}>Close</button>
      </div>
    </div>
  );
}

function Verdict({ teller, telling }: { teller: Teller; telling: Telling }) {
  return (
    <div class="card story">
      {telling.story.frames.map((frame, at) => (
        <button key={at} class="told" aria-pressed={at === telling.at} onClick={() => teller.show(at)}>
          {frame.text}
        </button>
      ))}
      <div class="row">
        <small>{telling.story.frames.length > 1 && "Choose a line to see it on the board."}</small>
        <button onClick={andRefocus(() => teller.close())}>Close</button>
      </div>
    </div>
  );
}
