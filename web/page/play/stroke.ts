import type { Tool } from "cpz";
import type { Game, Progress } from "./game.ts";
import type { Timeline } from "./history.ts";

/**
 * A drag, or a run of keys with Shift held. Its first place goes on to the next of some tools, and after the last
 * to open. Each later place that was like the first changes as it did. One undo takes it all back.
 * On a lattice, to go back over the last segment takes that one back.
 */
export class Stroke {
  private change?: { from: Tool | undefined; to: Tool | undefined };
  /** The places that have been entered, each with the history as it was before. */
  private trail: { place: number; before: Timeline<Progress> }[] = [];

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
    if (game.board.isLattice && this.trail.at(-1)?.place === place) {
      this.backTo(this.trail.length - 1);
      return;
    }
    this.trail.push({ place, before: game.history.state.value });
    const from = game.toolAt(place);
    if (!this.change) {
      const tools = this.tools.filter((tool) => game.moves.symbolOf(tool, place) !== undefined);
      this.change = { from, to: tools[tools.findIndex((tool) => tool === from) + 1] };
      game.history.push(game.withTool(place, this.change.to));
    } else if (from === this.change.from) {
      game.history.amend(game.withTool(place, this.change.to));
    }
  }

  /** Leaves no trace of the stroke, not even a step to redo. */
  cancel(): void {
    this.backTo(0);
  }

  private backTo(length: number): void {
    const [first] = this.trail.splice(length);
    if (first) this.game.history.state.value = first.before;
    if (length === 0) this.change = undefined;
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
