import type { Tool } from "cpz";
import type { Game } from "./game.ts";

/**
 * A drag, or a run of keys with Shift held. Its first place goes on to the next of some tools, and after the last
 * to open. Each later place that was like the first changes as it did. One undo takes it all back.
 */
export class Stroke {
  private change?: { from: Tool | undefined; to: Tool | undefined };

  constructor(
    private readonly game: Game,
    private readonly tools: Tool[],
  ) {}

  get hasBegun(): boolean {
    return this.change !== undefined;
  }

  enter(place: number): void {
    const { game } = this;
    if (!game.moves.isFree(place)) return;
    const from = game.toolAt(place);
    if (!this.change) {
      const tools = this.tools.filter((tool) => game.moves.symbolOf(tool, place) !== undefined);
      this.change = { from, to: tools[tools.findIndex((tool) => tool === from) + 1] };
      game.history.push(game.withTool(place, this.change.to));
    } else if (from === this.change.from) {
      game.history.amend(game.withTool(place, this.change.to));
    }
  }
}

/** Every tool, the brush first. */
export function clickTools(game: Game): Tool[] {
  const brush = game.brush.value;
  return brush ? [brush, ...game.board.tools.filter((tool) => tool !== brush)] : [];
}

/** A drag along a line rubs it out, where a click would cross it out. */
export function dragTools(game: Game): Tool[] {
  const tools = clickTools(game);
  return game.board.isLattice ? tools.filter((tool) => tool.isBackground === tools[0]?.isBackground) : tools;
}

export function backgroundTools(game: Game): Tool[] {
  return game.board.tools.filter((tool) => tool.isBackground);
}
