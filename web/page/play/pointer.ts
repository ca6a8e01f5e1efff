// Playing by mouse, pen and touch.

import type { Game } from "./game.ts";
import { CELL, type Point, pointsBetween } from "./geometry.ts";
import { backgroundTools, clickTools, dragTools, Stroke } from "./stroke.ts";

/** How near a drag must come to a node. Less than half a cell, so that a shaking hand draws nothing. */
const NODE_RADIUS = 0.45 * CELL;
/** How near a click must be to the middle of a cell, where lines are drawn too. */
const MIDDLE = 0.3 * CELL;
/** A press that moves no further than this is a click. */
const SLIP = 0.3 * CELL;

/** How far a drag along a row or a column may stray from its middle before it turns. */
const DRIFT = 0.8 * CELL;

/** From a press to its release. */
export class Drag {
  private readonly stroke: Stroke;
  private last: Point;
  private hasMoved = false;
  /** The last cell that was reached; on a lattice, the last node. */
  private node?: number;
  /** That of the last step from cell to cell. */
  private direction?: "across" | "down";

  /** The secondary button writes the background. */
  constructor(
    private readonly game: Game,
    private readonly first: Point,
    private readonly isSecondary: boolean,
  ) {
    this.stroke = new Stroke(game, isSecondary ? backgroundTools(game) : dragTools(game));
    this.last = first;
    this.node = game.geometry.at(first);
    if (this.node !== undefined) game.putCursor(this.node, game.hasKeypad);
    this.visit(first);
  }

  moveTo(point: Point): void {
    for (const passed of pointsBetween(this.last, point)) this.visit(passed);
    this.last = point;
    this.hasMoved ||= Math.hypot(point[0] - this.first[0], point[1] - this.first[1]) > SLIP;
  }

  /** On a lattice, a click takes the middle of a cell that can be marked, or else the nearest segment. */
  release(): void {
    const { game, first } = this;
    const node = game.geometry.at(first);
    if (!game.board.isLattice || this.hasMoved || this.stroke.hasBegun || node === undefined) return;
    const distance = (place: number) => game.geometry.distance(place, first);
    const cell = game.geometry.middles(node).find((place) => game.moves.isFree(place) && distance(place) <= MIDDLE);
    const place = cell ?? this.clickedSegment(node);
    if (place === undefined) return;
    // The background is that of the lines, so a cell takes either button alike.
    new Stroke(game, this.isSecondary && cell === undefined ? backgroundTools(game) : clickTools(game)).enter(place);
  }

  /** The browser has taken the touch over, to scroll or to zoom. */
  cancel(): void {
    this.stroke.cancel();
  }

  private clickedSegment(node: number): number | undefined {
    const { geometry, moves } = this.game;
    const distance = (segment: number) => geometry.distance(segment, this.first);
    const segments = geometry.sides(node).filter((segment) => moves.isFree(segment));
    const [nearest, ...others] = segments.toSorted((a, b) => distance(a) - distance(b));
    if (nearest === undefined) return undefined;
    // A click on a node is clear only if just one move passes through it.
    const isOneMove = others.length > 0 && others.every((other) => moves.areJoined(nearest, other));
    return distance(nearest) <= NODE_RADIUS || isOneMove ? nearest : undefined;
  }

  private visit(point: Point): void {
    if (this.game.board.isLattice) this.visitNode(point);
    else if (!this.game.hasKeypad) this.visitCell(point);
  }

  private visitNode(point: Point): void {
    const { geometry } = this.game;
    const node = geometry.at(point);
    if (node === undefined || node === this.node || geometry.distance(node, point) > NODE_RADIUS) return;
    const segment = this.node === undefined ? undefined : geometry.between(this.node, node);
    if (segment !== undefined) this.stroke.enter(segment);
    this.node = node;
  }

  private visitCell(point: Point): void {
    const { geometry } = this.game;
    const [x, y] = this.node === undefined ? point : geometry.centre(this.node);
    // While it only drifts, the point counts as in the row or the column that the drag runs along.
    const isInRow = this.direction === "across" && Math.abs(point[1] - y) <= DRIFT;
    const isInColumn = this.direction === "down" && Math.abs(point[0] - x) <= DRIFT;
    const cell = geometry.at([isInColumn ? x : point[0], isInRow ? y : point[1]]);
    if (cell === undefined) return;
    if (this.node !== undefined && cell !== this.node)
      this.direction = geometry.centre(cell)[1] === y ? "across" : "down";
    this.node = cell;
    this.stroke.enter(cell);
  }
}
