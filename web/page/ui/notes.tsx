import type { Game } from "../play/game.ts";
import { CELL } from "../play/geometry.ts";

/** With more tools than this, a spot in the cell for each would be too small to read. */
const MOST_SPOTS = 9;

/** The side of the square in a cell that the spots share. */
const ROOM = 0.86 * CELL;
/** Font sizes, as shares of a spot. Packed marks may have two digits. */
const FONT = 0.92;
const PACKED_FONT = 0.75;

/** The pencil marks. */
export function Notes({ game }: { game: Game }) {
  if (game.board.isLattice) return null;
  return (
    <g class="notes">
      {game.notes.value.map(([place, symbols]) => (
        <CellNotes key={place} game={game} place={place} symbols={symbols} />
      ))}
    </g>
  );
}

function CellNotes({ game, place, symbols }: { game: Game; place: number; symbols: string[] }) {
  // Each tool has its own spot, which is empty unless it is marked.
  const byTool = game.board.tools.map((tool) => symbols.find((symbol) => tool.symbols.includes(symbol)));
  const isPacked = byTool.length > MOST_SPOTS;
  const marks = isPacked ? byTool.filter((symbol) => symbol !== undefined) : byTool;

  const columns = Math.max(2, Math.ceil(Math.sqrt(marks.length)));
  const spot = ROOM / columns;
  const offset = (index: number) => spot * (index - (columns - 1) / 2);
  const [x, y] = game.geometry.centre(place);
  return (
    <g font-size={(isPacked ? PACKED_FONT : FONT) * spot}>
      {marks.map(
        (symbol, index) =>
          symbol && (
            <text key={symbol} x={x + offset(index % columns)} y={y + offset(Math.floor(index / columns))}>
              {symbol}
            </text>
          ),
      )}
    </g>
  );
}
