import { useEffect } from "preact/hooks";
import type { Game } from "../play/game.ts";
import { CELL } from "../play/geometry.ts";
import { Drag } from "../play/pointer.ts";
import { useDrag } from "./drag.ts";
import { Markup } from "./markup.tsx";
import { Notes } from "./notes.tsx";

export const BOARD_ID = "board";

export function focusBoard(): void {
  document.getElementById(BOARD_ID)?.focus({ preventScroll: true });
}

/** In CSS pixels. A board whose cells would be smaller scrolls. */
const SMALLEST_CELL = 14;
const LARGEST_CELL = 72;

const CURSOR_RADIUS = 0.47 * CELL;

/** On a board that is too large for the window, scrolls to the first of some marks. */
function reveal(selector: string): void {
  const board = document.getElementById(BOARD_ID);
  const scrolls = board && (board.scrollWidth > board.clientWidth || board.scrollHeight > board.clientHeight);
  if (scrolls) board.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

/** The custom properties by which the styles fit a board to the window. */
export function boardSizes([, , width, height]: readonly [number, number, number, number]) {
  return {
    "--aspect": width / height,
    "--narrowest": `${(width * SMALLEST_CELL) / CELL}px`,
    "--widest": `${(width * LARGEST_CELL) / CELL}px`,
  };
}

export function BoardView({ game }: { game: Game }) {
  const { viewBox, picture, indices } = game.board;
  const handlers = useDrag((point, isSecondary) => new Drag(game, point, isSecondary), !game.hasKeypad);
  const view = game.view.value;
  const frame = game.presenter.frame.value;
  const mistakes = frame ? frame.mistakes : view?.outline;
  const cursor = game.cursor.value;
  // The picture of a hint or a verdict may hold an answer, and lasts until the next is drawn.
  const printsEntries = game.wantsEntriesPrinted.value && !frame && !game.isDrawing.value;
  useEffect(() => reveal(".cursor.shown"), [cursor]);
  useEffect(() => frame && reveal(".marks > path:not([d=''])"), [frame]);
  return (
    <div
      id={BOARD_ID}
      class={!frame && view?.isFinished ? "paper finished" : "paper"}
      role="application"
      aria-label="Board"
      aria-busy={game.isDrawing.value}
      tabIndex={0}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && game.putCursor(game.cursor.value)}
      style={boardSizes(viewBox)}
    >
      <svg viewBox={viewBox.join(" ")} class={game.hasKeypad ? undefined : "dragged"} aria-hidden {...handlers}>
        {!printsEntries && <Markup svg={picture} name="print-only" />}
        <g class={printsEntries ? undefined : "screen-only"}>
          <Markup svg={view?.svg ?? ""} name="picture" />
          {(frame ?? view?.faults[0]) && <Markup svg={indices} name="indices" />}
          <Notes game={game} />
        </g>
        <g class="marks">
          <path class="doubts" d={frame?.doubts ?? ""} />
          <path class="clues" d={frame?.clues ?? ""} />
          <path class="changes" d={frame?.changes ?? ""} />
          <path class="mistakes" d={mistakes ?? ""} />
          <Cursor game={game} />
        </g>
      </svg>
      <CursorWords game={game} />
    </div>
  );
}

function Cursor({ game }: { game: Game }) {
  const [x, y] = game.geometry.centre(game.cursor.value);
  const name = game.isCursorShown.value ? "cursor shown" : "cursor";
  return (
    <rect
      class={name}
      x={x - CURSOR_RADIUS}
      y={y - CURSOR_RADIUS}
      width={2 * CURSOR_RADIUS}
      height={2 * CURSOR_RADIUS}
      rx={game.board.isLattice ? CURSOR_RADIUS : 1}
    />
  );
}

/** For a screen reader. */
function CursorWords({ game }: { game: Game }) {
  const { board, geometry, cursor, moves } = game;
  const places = board.isLattice ? geometry.sides(cursor.value).filter((side) => moves.isFree(side)) : [cursor.value];
  const words = places.map(
    (place) => `${board.places[place]?.name}: ${game.toolAt(place)?.name ?? (moves.isFree(place) ? "open" : "fixed")}`,
  );
  return (
    <span class="unseen" aria-live="polite">
      {[...new Set(words)].join(", ")}
    </span>
  );
}
