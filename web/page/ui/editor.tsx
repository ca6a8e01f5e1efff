import type { Catalogue } from "cpz";
import type { TargetedClipboardEvent } from "preact";
import * as workspace from "../workspace.ts";
import { canAsk, job } from "../engine.ts";
import type { Game } from "../play/game.ts";
import * as setter from "../set/setter.ts";
import { DraftList } from "./draft-list.tsx";
import { Faults } from "./faults.tsx";
import { KindSelect } from "./kind-select.tsx";
import { useReveal } from "./reveal.ts";

/** A text field with more characters or lines than this would make the page slow. */
const MOST_EDITED = 200_000;
const MOST_LINES = 5000;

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

/** A whole puzzle takes the place of the one in the field. Anything else goes in at the cursor. */
function onPaste(event: TargetedClipboardEvent<HTMLTextAreaElement>): void {
  const field = event.currentTarget;
  const pasted = event.clipboardData?.getData("text/plain");
  onInsert(event, event.clipboardData, unselected(field));
  if (!pasted || event.defaultPrevented) return;
  event.preventDefault();
  const { value, selectionStart, selectionEnd } = field;
  const joined = value.slice(0, selectionStart) + pasted + value.slice(selectionEnd);
  void workspace.pasteInto(pasted, joined).then(() => {
    const end = selectionStart + pasted.length;
    if (field.value === joined) field.setSelectionRange(end, end);
  });
}

function onFile({ currentTarget }: { currentTarget: HTMLInputElement }): void {
  const file = currentTarget.files?.[0];
  if (file) workspace.openFile(file);
  // So that the same file can be chosen again.
  currentTarget.value = "";
}

export function Editor({ catalogue }: { catalogue: Catalogue }) {
  const text = workspace.text.value;
  const isTooLong = text.length > MOST_EDITED || text.split("\n", MOST_LINES + 1).length > MOST_LINES;
  const game = workspace.game.value;
  const faults = workspace.faults.value;
  const alert = useReveal(faults.length > 0 && !workspace.isSetting.value ? faults : workspace.kindChoices.value);
  const isOnePuzzle = workspace.puzzles.value.length === 1 && faults.length === 0;
  const presenter = workspace.isBoardCurrent.value && canAsk.value ? game?.presenter : undefined;
  const example = catalogue.kinds.find(({ name }) => name === workspace.kind.value)?.example;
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
        onPaste={onPaste}
        onDrop={(event) => onInsert(event, event.dataTransfer, event.currentTarget.value)}
      />
      <div ref={alert} role="alert">
        {/* The verdict tells what a board that is being set still lacks. */}
        <Faults messages={setter.isCurrent.value ? [] : faults} />
        <KindChoices catalogue={catalogue} />
        <Unopened />
      </div>
      {(game ?? text) && <DraftList />}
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
      {workspace.isSetting.value && example && (
        <figure class="example">
          <figcaption>An example of the text</figcaption>
          <pre tabIndex={0}>{example}</pre>
        </figure>
      )}
      <div class="row">
        {!workspace.isSetting.value && (
          <>
            <button class="primary" aria-disabled={!presenter} onClick={() => presenter?.check()}>
              Check the puzzle
            </button>
            <button aria-disabled={!presenter} onClick={() => presenter?.solve()}>
              Solve
            </button>
          </>
        )}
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
  if (
    isBoardCurrent.value ||
    setter.isCurrent.value ||
    workspace.text.value === "" ||
    job.value ||
    faults.value.length > 0 ||
    kindChoices.value
  )
    return null;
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
