import type { Design } from "cpz";
import { CELL, type Point } from "../play/geometry.ts";
import { cursorCell, draggedGesture, endTrail, pressKey, SettingDrag, trail } from "../set/gestures.ts";
import { verdict } from "../set/judge.ts";
import * as setter from "../set/setter.ts";
import { BOARD_ID, boardSizes } from "./board.tsx";
import { useDrag } from "./drag.ts";
import { Markup } from "./markup.tsx";

const RADIUS = 0.45 * CELL;

function squares(points: readonly Point[], radius: number): string {
  return points.map(([x, y]) => `M${x - radius} ${y - radius}h${2 * radius}v${2 * radius}h${-2 * radius}z`).join("");
}

/** The board that is being set, under the marks of its verdict. */
export function SettingBoard({ design }: { design: Design }) {
  const layer = setter.layer.value;
  const site = setter.site.value;
  const advice = setter.isCurrent.value && !design.isBlank ? verdict.value?.advice : undefined;
  const isDragged = draggedGesture() !== undefined;
  const handlers = useDrag((point, isSecondary) => new SettingDrag(point, isSecondary), isDragged);
  const centres = (cells: (number | undefined)[]) => design.cells.filter((_, cell) => cells.includes(cell));
  const chosen = [...centres([...trail.value, isDragged ? cursorCell.value : undefined]), ...(site?.spots ?? [])];
  const empty = isDragged ? [] : (layer?.sites ?? []).filter(({ value }) => value === "");
  return (
    <div
      id={BOARD_ID}
      class={setter.isCurrent.value ? "paper" : "paper faint"}
      role="application"
      aria-label="Board"
      aria-busy={setter.pending.value > 0}
      tabIndex={0}
      style={boardSizes(design.viewBox)}
      onKeyDown={(event) => pressKey(event) && event.preventDefault()}
      onKeyUp={({ key }) => key === "Shift" && endTrail()}
    >
      <svg viewBox={design.viewBox.join(" ")} class={isDragged ? "dragged" : undefined} aria-hidden {...handlers}>
        <Markup svg={design.svg} name="picture" />
        <Markup svg={advice?.svg ?? ""} name="faint screen-only" />
        <g class="marks">
          <path class="doubts" d={advice?.doubts ?? ""} />
          <path class="clues" d={advice?.clues ?? ""} />
          <path class="mistakes" d={advice?.mistakes ?? ""} />
          <path
            class="sites"
            d={squares(
              empty.flatMap(({ spots }) => spots.slice(0, 1)),
              0.04 * CELL,
            )}
          />
          <path class="cursor shown" d={squares(chosen, RADIUS)} />
        </g>
      </svg>
      <span class="unseen" aria-live="polite">
        {site && `${site.name}: ${site.value || "no clue"}`}
      </span>
    </div>
  );
}
