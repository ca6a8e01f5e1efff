// What may be written where.

import type { Board, Tool, Write } from "cpz";

export const OPEN = "?";

export class Moves {
  /** By place, and then by symbol: all that the move writes. */
  private readonly byPlace = new Map<number, Map<string, Write[]>>();

  constructor(private readonly board: Board) {
    for (const move of board.moves) {
      for (const [place, symbol] of move) {
        const bySymbol = this.byPlace.get(place) ?? new Map<string, Write[]>();
        this.byPlace.set(place, bySymbol.set(symbol, move));
      }
    }
  }

  isFree(place: number): boolean {
    return this.byPlace.has(place);
  }

  /** Whether one move fills both places, as it does the segments of a bridge. */
  areJoined(place: number, other: number): boolean {
    const moves = [...(this.byPlace.get(place)?.values() ?? [])];
    return moves.some((move) => move.some(([filled]) => filled === other));
  }

  /** The symbol that a tool writes at a place, if it can be used there. */
  symbolOf(tool: Tool, place: number): string | undefined {
    return tool.symbols.find((symbol) => this.byPlace.get(place)?.has(symbol));
  }

  toolOf(entry: string | undefined): Tool | undefined {
    return this.board.tools.find((tool) => entry !== undefined && tool.symbols.includes(entry));
  }

  /** Each write takes back the whole move that stood at its place. Places that are not free stay as they are. */
  apply(entries: readonly string[], writes: readonly Write[]): string[] {
    const after = [...entries];
    for (const [place, entry] of writes) {
      const bySymbol = this.byPlace.get(place);
      for (const [other, symbol] of bySymbol?.get(after[place] ?? OPEN) ?? []) {
        if (after[other] === symbol) after[other] = OPEN;
      }
      for (const [other, symbol] of bySymbol?.get(entry) ?? []) after[other] = symbol;
    }
    return after;
  }
}
