import type { Tool } from "cpz";
import type { Game } from "../play/game.ts";
import { CELL } from "../play/geometry.ts";
import { Markup } from "./markup.tsx";

/** The puzzle's own symbols: keys that write at the cursor, or brushes to choose from. */
export function Palette({ game }: { game: Game }) {
  const { tools } = game.board;
  if (!game.hasKeypad) {
    return (
      <div class="palette" role="group" aria-label="What a click writes first">
        {tools.map((tool) => (
          <button
            key={tool.name}
            aria-label={tool.name}
            aria-pressed={tool === game.brush.value}
            onClick={() => (game.brush.value = tool)}
          >
            <Icon tool={tool} />
            {!tool.symbols.includes(tool.name) && tool.name}
          </button>
        ))}
      </div>
    );
  }
  return (
    <div class="palette keypad" role="group" aria-label="Write at the cursor">
      {tools.map((tool) => (
        <button key={tool.name} class="key" onClick={() => game.enter(tool)}>
          {tool.name}
        </button>
      ))}
      <button aria-pressed={game.isPencil.value} onClick={() => (game.isPencil.value = !game.isPencil.value)}>
        Pencil
      </button>
      <button onClick={() => game.erase()}>Erase</button>
    </div>
  );
}

function Icon({ tool: { icon, centre } }: { tool: Tool }) {
  return (
    <svg class="paper" viewBox={`${centre[0] - CELL / 2} ${centre[1] - CELL / 2} ${CELL} ${CELL}`} aria-hidden>
      <Markup svg={icon} />
    </svg>
  );
}
