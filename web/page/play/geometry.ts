// The places of the answer grid, in the coordinates of the picture.

import type { Board } from "cpz";

export const CELL = 10;

export type Point = readonly [x: number, y: number];

/** A fast pointer jumps, so the way between two of its points is walked in steps of this length. */
const STEP = 0.1 * CELL;

/** The points on the way from one to another, without the first and with the last. */
export function pointsBetween([x, y]: Point, [u, v]: Point): Point[] {
  const length = Math.ceil(Math.hypot(u - x, v - y) / STEP);
  return Array.from({ length }, (_, index) => [
    x + ((u - x) * (index + 1)) / length,
    y + ((v - y) * (index + 1)) / length,
  ]);
}

export class Geometry {
  /** How many places lie from one cell, or one node of a lattice, to the next. */
  readonly stride: number;

  constructor(private readonly board: Board) {
    this.stride = board.isLattice ? 2 : 1;
  }

  centre(place: number): Point {
    return this.board.places[place]?.centre ?? [0, 0];
  }

  distance(place: number, [x, y]: Point): number {
    const [centreX, centreY] = this.centre(place);
    return Math.hypot(x - centreX, y - centreY);
  }

  /** The place so many columns and rows from another, if it is on the grid. */
  step(place: number, columns: number, rows: number): number | undefined {
    const { width, places } = this.board;
    const column = (place % width) + columns;
    const next = place + rows * width + columns;
    return column >= 0 && column < width && next >= 0 && next < places.length ? next : undefined;
  }

  sides(place: number): number[] {
    const sides = [this.step(place, -1, 0), this.step(place, 1, 0), this.step(place, 0, -1), this.step(place, 0, 1)];
    return sides.filter((side) => side !== undefined);
  }

  /** On a lattice, the places at and around a node that may be the middle of a cell. The cell below right comes first. */
  middles(node: number): number[] {
    const corners = [this.step(node, 1, 1), this.step(node, -1, 1), this.step(node, 1, -1), this.step(node, -1, -1)];
    return [node, ...corners.filter((corner) => corner !== undefined)];
  }

  /** The cell under a point; on a lattice, the nearest node. */
  at([x, y]: Point): number | undefined {
    const [left, top] = this.centre(0);
    return this.step(0, this.stride * Math.round((x - left) / CELL), this.stride * Math.round((y - top) / CELL));
  }

  /** The segment that joins two nodes, if they are neighbours. */
  between(from: number, to: number): number | undefined {
    return this.sides(from).find((segment) => this.sides(to).includes(segment));
  }
}
