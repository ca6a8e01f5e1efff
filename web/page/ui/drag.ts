// From the pointer events of a board to gestures in its own coordinates.

import type { TargetedPointerEvent } from "preact";
import { useRef } from "preact/hooks";
import type { Point } from "../play/geometry.ts";

/** In milliseconds. A finger that rests this long before it moves up or down draws, and does not scroll. */
const REST = 120;

/** What happens from a press to its release. */
interface Press {
  moveTo(point: Point): void;
  release(): void;
  cancel(): void;
}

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

/** The handlers for a board's SVG. Unless the board `isDragged`, a finger that moves always scrolls. */
export function useDrag(begin: (point: Point, isSecondary: boolean) => Press, isDragged: boolean) {
  const drag = useRef<Press | undefined>(undefined);
  const touch = useRef({ began: 0, draws: undefined as boolean | undefined });
  return {
    onTouchStart: ({ timeStamp }: TouchEvent) => (touch.current = { began: timeStamp, draws: undefined }),
    // The browser scrolls with a finger that moves up or down, unless this stops it.
    onTouchMove(event: TouchEvent) {
      touch.current.draws ??= isDragged && event.timeStamp - touch.current.began >= REST;
      if (touch.current.draws && event.touches.length === 1 && event.cancelable) event.preventDefault();
    },
    onPointerDown(event: BoardEvent) {
      // A second finger begins a pinch.
      drag.current?.cancel();
      drag.current = undefined;
      if (!event.isPrimary || (event.button !== MAIN_BUTTON && event.button !== SECONDARY_BUTTON)) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      drag.current = begin(pointOf(event), event.button === SECONDARY_BUTTON);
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
