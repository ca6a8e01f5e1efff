import type { Catalogue } from "cpz";
import * as workspace from "../workspace.ts";
import { canAsk, job } from "../engine.ts";
import type { Game } from "../play/game.ts";
import { DraftList } from "./draft-list.tsx";
import { Faults } from "./faults.tsx";
import { KindSelect } from "./kind-select.tsx";
import { useReveal } from "./reveal.ts";

/** A text field with more characters than this would make the page slow. */
const MOST_EDITED = 200_000;

function unselected({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): string {
  return value.slice(0, selectionStart) + value.slice(selectionEnd);
}

/** A paste or a drop with nothing `kept` around it is a new text, and may be of another kind. */
function onInsert(event: Event, data: DataTransfer | null, kept: string): void {
  const pasted = data?.getData("text/plain");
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
  const alert = useReveal(faults.length > 0 ? faults : workspace.kindChoices.value);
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
        readOnly={isTooLong}
        rows={8}
        wrap="off"
        spellcheck={false}
        autocapitalize="off"
        onInput={(event) => void workspace.edit(event.currentTarget.value)}
        onPaste={(event) => onInsert(event, event.clipboardData, unselected(event.currentTarget))}
        onDrop={(event) => onInsert(event, event.dataTransfer, event.currentTarget.value)}
      />
      <div ref={alert} role="alert">
        <Faults messages={faults} />
        <KindChoices catalogue={catalogue} />
        <Unopened />
      </div>
      <DraftList />
      <Chooser />
      <div class="row fields">
        <KindSelect
          label="Read as"
          kinds={catalogue.kinds}
          name={workspace.kindChoices.value ? "" : workspace.kind.value}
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

function KindChoices({ catalogue }: { catalogue: Catalogue }) {
  const choices = workspace.kindChoices.value;
  if (!choices) return null;
  return (
    <div class="card row">
      The text does not tell its kind. Which is it?
      {catalogue.kinds
        .filter(({ name }) => choices.includes(name))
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
  const { isBoardCurrent, faults, kindChoices } = workspace;
  if (isBoardCurrent.value || job.value || faults.value.length > 0 || kindChoices.value) return null;
  return (
    <div class="card row">
      This text is not on the board.
      <button onClick={() => void workspace.read("push")}>Open it</button>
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
