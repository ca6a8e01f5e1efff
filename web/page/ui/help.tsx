import type { Game } from "../play/game.ts";

type Row = [input: string, effect: string];

const KEYPAD: Row[] = [
  ["Click, arrows", "Choose a cell"],
  ["A symbol's keys", "Write it, or take it away"],
  ["P", "Switch between pen and pencil"],
  ["Backspace", "Erase"],
];

const CELLS: Row[] = [
  ["Click, Space", "Go through the symbols, from the one chosen under the board"],
  ["Drag, Shift + arrows", "Do the same to more cells"],
  ["Right click", "Write the last symbol"],
  ["1, 2, 3, or its own key", "Choose a symbol, and write it"],
  ["Arrows, Backspace", "Move; erase"],
];

const LINES: Row[] = [
  ["Drag, Shift + arrows", "Draw a line, or go over one to change it. Go back to take it back"],
  ["Click", "Go through what a segment, or a cell, can hold"],
  ["Right click", "Cross a segment out"],
  ["1, 2, 3", "Choose what to draw"],
  ["Arrows, Backspace", "Move; erase the lines at the cursor"],
];

const ALWAYS: Row[] = [
  ["One finger", "Scroll up and down. To draw that way, rest it on the board for a moment first"],
  ["Two fingers", "Scroll and zoom"],
  ["H", "A hint, then more of it, then apply it"],
  ["Escape", "Close a hint, or cancel a search"],
  ["Ctrl + Z, Ctrl + Y", "Undo; redo"],
];

function rowsFor(game: Game): Row[] {
  if (game.hasKeypad) return KEYPAD;
  return game.board.isLattice ? LINES : CELLS;
}

export function Help({ game }: { game: Game }) {
  const background = game.board.tools.find((tool) => tool.isBackground);
  return (
    <details class="help" tabIndex={-1}>
      <summary>How to play</summary>
      <dl>
        {[...rowsFor(game), ...ALWAYS].flatMap(([input, effect]) => [
          <dt key={input}>{input}</dt>,
          <dd key={effect}>{effect}</dd>,
        ])}
      </dl>
      {background && <p>To finish, you need not mark what is {background.name}.</p>}
      <p>A hint names a cell by its row and its column, from r1c1 at the top left.</p>
    </details>
  );
}
