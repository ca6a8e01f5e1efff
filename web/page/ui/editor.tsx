import type { Catalogue } from "cpz";
import type { TargetedClipboardEvent } from "preact";
import * as workspace from "../workspace.ts";
import { canAsk, job } from "../engine.ts";
import type { Game } from "../play/game.ts";
import { Faults } from "./faults.tsx";
import { KindSelect } from "./kind-select.tsx";
import { useReveal } from "./reveal.ts";

/** A text field with more characters than this would make the page slow. */
const MOST_EDITED = 200_000;

/** What is pasted over the whole text may be of another kind. */
function onPaste(event: TargetedClipboardEvent<HTMLTextAreaElement>): void {
  const { value, selectionStart, selectionEnd } = event.currentTarget;
  const pasted = event.clipboardData?.getData("text/plain");
  const kept = value.slice(0, selectionStart) + value.slice(selectionEnd);
  if (!pasted || kept.trim() !== "") return;
  event.preventDefault();
  void workspace.paste(pasted);
}

function onFile({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  const file = currentTarget.files?.[0];
  if (file) workspace.openFile(file);
  // So that the same file can be chosen again.
  currentTarget.value = "";
}

export function Editor({ catalogue }: { catalogue: Catalogue }) {
  const text = workspace.text.value;
  const isTooLong = text.length > MOST_EDITED;
  const game = workspace.game.value;
  const faults = workspace.faults.value;
  const alert = useReveal(faults.length > 0 ? faults : workspace.otherKinds.value);
  const isOnePuzzle = workspace.puzzles.value.length === 1 && faults.length === 0;
  const presenter = workspace.isBoardCurrent.value && canAsk.value ? game?.presenter : undefined;
  return (
    <details
      open={workspace.isEditorOpen.value}
      onToggle={(event) => (workspace.isEditorOpen.value = event.currentTarget.open)}
    >
      <summary>Open, edit and check</summary>
      <textarea
        aria-label="Text of the puzzle"
        value={isTooLong ? "" : text}
        placeholder={
          isTooLong ? "The text is too long to edit here." : "Paste a puzzle, a game ID or a link, or drop a file."
        }
        rows={8}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => void workspace.edit(event.currentTarget.value)}
        onPaste={onPaste}
      />
      <div ref={alert} role="alert">
        <Faults messages={faults} />
        <OtherKinds catalogue={catalogue} />
        <Unopened />
      </div>
      <Chooser />
      <div class="row fields">
        <KindSelect
          label="Read as"
          kinds={catalogue.kinds}
          name={workspace.kind.value}
          onChoose={({ name }) => void workspace.readAs(name)}
        />
        {game && isOnePuzzle && <Rewrite game={game} />}
      </div>
      <div class="row">
        <button class="primary" aria-disabled={!presenter} onClick={() => presenter?.check()}>
          Check the puzzle
        </button>
        <button aria-disabled={!presenter} onClick={() => presenter?.solve()}>
          Solve
        </button>
        <label class="button">
          Open a file
          <input class="unseen" type="file" onChange={onFile} />
        </label>
      </div>
    </details>
  );
}

function OtherKinds({ catalogue }: { catalogue: Catalogue }) {
  const others = workspace.otherKinds.value;
  if (!others) return null;
  const readAs = catalogue.kinds.find(({ name }) => name === workspace.kind.value)?.title;
  return (
    <div class="card row">
      {others.mustChoose
        ? "The text does not tell its kind. Which is it?"
        : `It was read as ${readAs}. It could also be:`}
      {catalogue.kinds
        .filter(({ name }) => others.names.includes(name))
        .map(({ name, title }) => (
          <button key={name} onClick={() => void workspace.readAs(name)}>
            {title}
          </button>
        ))}
    </div>
  );
}

/** For a text whose reading was cancelled. */
function Unopened() {
  const { isBoardCurrent, faults, otherKinds, kind } = workspace;
  if (isBoardCurrent.value || job.value || faults.value.length > 0 || otherKinds.value?.mustChoose) return null;
  return (
    <div class="card row">
      This text is not on the board.
      <button onClick={() => void workspace.readAs(kind.value)}>Open it</button>
    </div>
  );
}

/** For a text of several puzzles. */
function Chooser() {
  const count = workspace.puzzles.value.length;
  const chosen = workspace.chosen.value;
  if (count < 2) return null;
  return (
    <div class="row fields">
      <label>
        Puzzle (1 to {count})
        <input
          type="number"
          min={1}
          max={count}
          value={chosen + 1}
          onChange={(event) => void workspace.choose(event.currentTarget.valueAsNumber - 1)}
        />
      </label>
      <button aria-disabled={chosen === 0} onClick={() => void workspace.choose(chosen - 1)}>
        Previous
      </button>
      <button aria-disabled={chosen + 1 === count} onClick={() => void workspace.choose(chosen + 1)}>
        Next
      </button>
    </div>
  );
}

/** Puts the text into another format, such as a link into a grid that can be edited. */
function Rewrite({ game }: { game: Game }) {
  const { exports, source } = game.board;
  const written = exports.filter((entry) => "text" in entry);
  const onChange = ({ currentTarget }: { currentTarget: HTMLSelectElement }) => {
    const entry = written[currentTarget.selectedIndex];
    if (entry && workspace.isBoardCurrent.value)
      void workspace.openSource({ kind: source.kind, text: entry.text }, "push");
  };
  return (
    <label>
      Format
      <select value={written.find(({ text }) => text === source.text)?.format} onChange={onChange}>
        {written.map(({ format }) => (
          <option key={format}>{format}</option>
        ))}
      </select>
    </label>
  );
}
