import type { Design, Gesture } from "cpz";
import type { TargetedSubmitEvent } from "preact";
import * as setter from "../set/setter.ts";
import { focusBoard } from "./board.tsx";

/** With more layers than this, they are chosen from a list. */
const MOST_BUTTONS = 4;

const HOW: Record<Gesture, string> = {
  cycle: "Click or press Space to go through the clues.",
  spell: "Choose a place, then spell its clue.",
  join: "Drag, or Shift + arrows, to add cells to a room. A click takes a cell out.",
  trace: "Drag, or Shift + arrows, to draw one. Click it to give it numbers, or to erase it.",
};

/** The sorts of clue, and the keys for the chosen one. */
export function SettingTools({ design }: { design: Design }) {
  const layer = setter.layer.value;
  const site = setter.site.value;
  return (
    <>
      {design.layers.length > 1 && <LayerChoice design={design} />}
      {layer && layer.keys.length > 0 && (
        <div class="palette keypad" role="group" aria-label="Spell the clue">
          {layer.keys.map((key) => (
            <button key={key} class="key" onClick={() => setter.press(key)}>
              {key}
            </button>
          ))}
          <button onClick={setter.erase}>Erase</button>
        </div>
      )}
      <small class="how">
        {site ? `${site.name}: ${setter.typed.value || site.value || "no clue"}` : layer && HOW[layer.gesture]}
        {layer?.gesture === "spell" && layer.keys.includes(".") && <div>Write a list as 3.2.1</div>}
      </small>
    </>
  );
}

/** The focus goes to the board, as only that takes the keys of a clue. */
function chooseLayerForKeys(index: number): void {
  setter.chooseLayer(index);
  focusBoard();
}

function LayerChoice({ design: { layers } }: { design: Design }) {
  if (layers.length > MOST_BUTTONS) {
    return (
      <select
        aria-label="Sort of clue"
        onChange={({ currentTarget }) => setter.chooseLayer(currentTarget.selectedIndex)}
      >
        {layers.map(({ name, rule }, index) => (
          <option key={name} value={name} selected={index === setter.layerIndex.value}>
            {rule ? `${name}: ${rule}` : name}
          </option>
        ))}
      </select>
    );
  }
  return (
    <div class="palette" role="group" aria-label="Sort of clue">
      {layers.map(({ name }, index) => (
        <button key={name} aria-pressed={index === setter.layerIndex.value} onClick={() => chooseLayerForKeys(index)}>
          {name}
        </button>
      ))}
    </div>
  );
}

function onResize(event: TargetedSubmitEvent<HTMLFormElement>): void {
  event.preventDefault();
  const size = new FormData(event.currentTarget).get("size");
  if (typeof size === "string") setter.resize(size);
}

export function SettingControls({ design }: { design: Design }) {
  const { canUndo, canRedo } = setter.history;
  return (
    <>
      <div class="row controls">
        <button aria-disabled={!canUndo.value} onClick={() => setter.step("undo")}>
          Undo
        </button>
        <button aria-disabled={!canRedo.value} onClick={() => setter.step("redo")}>
          Redo
        </button>
        <button onClick={setter.clear}>Clear clues</button>
      </div>
      <form class="row fields resize" onSubmit={onResize}>
        <label>
          Width x height
          <input key={design.size} name="size" defaultValue={design.size} size={5} autocapitalize="off" required />
        </label>
        <button>Resize</button>
      </form>
    </>
  );
}
