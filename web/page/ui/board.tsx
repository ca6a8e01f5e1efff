import type { TargetedPointerEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Game } from "../play/game.ts";
import { CELL, type Point } from "../play/geometry.ts";
import { Drag } from "../play/pointer.ts";
import { Markup } from "./markup.tsx";
import { Notes } from "./notes.tsx";

export const BOARD_ID = "board";

/** In CSS pixels. A board whose cells would be smaller scrolls. */
const SMALLEST_CELL = 14;
const LARGEST_CELL = 72;

const CURSOR_RADIUS = 0.47 * CELL;

/** Values of `PointerEvent.button`. */
const MAIN_BUTTON = 0;
const SECONDARY_BUTTON = 2;

type BoardEvent = TargetedPointerEvent<SVGSVGElement>;

function pointOf(event: BoardEvent): Point {
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
    event.currentTarget.getScreenCTM()?.inverse(),
  );
  return [x, y];
}

function useDrag(game: Game) {
  const drag = useRef<Drag | undefined>(undefined);
  return {
    onPointerDown(event: BoardEvent) {
      // A second finger begins a pinch.
      drag.current?.cancel();
      drag.current = undefined;
      if (!event.isPrimary || (event.button !== MAIN_BUTTON && event.button !== SECONDARY_BUTTON)) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = new Drag(game, pointOf(event), event.button === SECONDARY_BUTTON);
    },
    onPointerMove: (event: BoardEvent) => drag.current?.moveTo(pointOf(event)),
    onPointerUp() {
      drag.current?.release();
      drag.current = undefined;
    },
    onPointerCancel() {
      drag.current?.cancel();
      drag.current = undefined;
    },
    onContextMenu: (event: Event) => event.preventDefault(),
  };
}

/** On a board that is too large for the window, scrolls to the first of some marks. */
function reveal(selector: string): void {
  const board = document.getElementById(BOARD_ID);
  const scrolls = board && (board.scrollWidth > board.clientWidth || board.scrollHeight > board.clientHeight);
  if (scrolls) board.querySelector(selector)?.scrollIntoView({ block: "nearest", inline: "nearest" });
}

export function BoardView({ game }: { game: Game }) {
  const { viewBox, picture, indices } = game.board;
  const [, , width, height] = viewBox;
  const view = game.view.value;
  const frame = game.presenter.frame.value;
  const mistakes = frame ? frame.mistakes : view?.outline;
  const cursor = game.cursor.value;
  // The picture of a hint or a verdict may hold an answer, and lasts until the next is drawn.
  const printsEntries = game.wantsEntriesPrinted.value && !frame && !game.isDrawing.value;
  useEffect(() => reveal(".cursor.shown"), [cursor]);
  useEffect(() => frame && reveal(".marks > path:not([d=''])"), [frame]);
  const sizes = {
    "--aspect": width / height,
    "--narrowest": `${(width * SMALLEST_CELL) / CELL}px`,
    "--widest": `${(width * LARGEST_CELL) / CELL}px`,
  };
  return (
    <div
      id={BOARD_ID}
      class={!frame && view?.isFinished ? "paper finished" : "paper"}
      role="application"
      aria-label="Board"
      aria-busy={game.isDrawing.value}
      tabIndex={0}
      onFocus={({ currentTarget }) => currentTarget.matches(":focus-visible") && game.putCursor(game.cursor.value)}
      style={sizes}
    >
      <svg viewBox={viewBox.join(" ")} class={game.hasKeypad ? undefined : "dragged"} aria-hidden {...useDrag(game)}>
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
