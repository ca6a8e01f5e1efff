// Playing by keyboard.

import type { Game, Progress } from "./game.ts";
import { clickTools, dragTools, Stroke } from "./stroke.ts";

const ARROWS: Partial<Record<string, [columns: number, rows: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** In milliseconds. Keys that are further apart than this are two symbols. */
const LONGEST_PAUSE = 1500;

export class Keyboard {
  /** It lasts while Shift is held. */
  private stroke?: Stroke;
  /** The last key that wrote a symbol, which may be the start of a longer one. */
  private typed?: { text: string; time: number; place: number; before: Progress; after: Progress };

  constructor(private readonly game: Game) {}

  /** Returns whether the key has a meaning here. Space and Enter have one only on the board itself. */
  press(event: KeyboardEvent, isOnBoard: boolean): boolean {
    const { game } = this;
    const arrow = ARROWS[event.key];
    const key = event.key.toLowerCase();
    if (!arrow || !event.shiftKey) this.endStroke();
    if (event.altKey) return false;
    if (event.ctrlKey || event.metaKey) return this.undoOrRedo(key, event.shiftKey);

    if (arrow) this.move(...arrow, event.shiftKey && !game.hasKeypad);
    else if (game.hasKeypad ? this.type(event) : this.pickTool(event.key)) return true;
    else if (key === "backspace" || key === "delete") game.erase();
    else if ((key === " " || key === "enter") && isOnBoard) this.click();
    else if (key === "p" && game.hasKeypad) game.isPencil.value = !game.isPencil.value;
    else if (key === "h") game.presenter.advance();
    else if (key === "escape") game.presenter.close();
    else return false;
    return true;
  }

  endStroke(): void {
    this.stroke = undefined;
  }

  private undoOrRedo(key: string, hasShift: boolean): boolean {
    if (key === "y" || (key === "z" && hasShift)) this.game.history.redo();
    else if (key === "z") this.game.history.undo();
    else return false;
    return true;
  }

  private move(columns: number, rows: number, draws: boolean): void {
    const { cursor, choice, geometry, board } = this.game;
    const from = cursor.value;
    const to = geometry.step(from, geometry.stride * columns, geometry.stride * rows);
    const wasChosen = choice.value === "made";
    this.game.putCursor(to ?? from);
    if (to === undefined || !draws || !wasChosen) return;
    this.stroke ??= new Stroke(this.game, dragTools(this.game));
    if (board.isLattice) {
      const segment = (from + to) / 2;
      this.stroke.enter(segment);
      this.moveToEnd(segment, columns, rows);
    } else {
      this.stroke.enter(from);
      this.stroke.enter(to);
    }
  }

  /** Takes the cursor past all the segments that are one move with `segment`. */
  private moveToEnd(segment: number, columns: number, rows: number): void {
    const { cursor, geometry, moves } = this.game;
    let next = geometry.step(cursor.value, columns, rows);
    while (next !== undefined && moves.areJoined(segment, next)) {
      cursor.value = geometry.step(next, columns, rows) ?? cursor.value;
      next = geometry.step(cursor.value, columns, rows);
    }
  }

  private click(): void {
    const { game } = this;
    const chosen = game.chosenPlace();
    if (chosen === undefined || game.hasKeypad) return;
    const places = game.board.isLattice ? game.geometry.middles(chosen) : [chosen];
    const place = places.find((near) => game.moves.isFree(near));
    if (place !== undefined) new Stroke(game, clickTools(game)).enter(place);
  }

  /** The keys 1, 2 and 3 choose the brush. In a cell they write it too, and a symbol's own key comes first. */
  private pickTool(key: string): boolean {
    const { board, moves } = this.game;
    const spelt = board.isLattice ? undefined : moves.toolOf(key);
    const tool = spelt ?? board.tools[Number(key) - 1];
    if (!tool) return false;
    this.game.brush.value = tool;
    if (!board.isLattice) this.game.enter(tool);
    return true;
  }

  /** A 1 and then a 2 in the same cell make 12, if that is a symbol. */
  private type({ key, timeStamp: time }: KeyboardEvent): boolean {
    const { game, typed } = this;
    const place = game.cursor.value;
    const present = () => game.history.present.value;
    const isNext = typed?.place === place && typed.after === present() && time - typed.time <= LONGEST_PAUSE;
    const goesOn = isNext && game.moves.toolOf(typed.text + key);
    const text = goesOn ? typed.text + key : key;
    const tool = game.moves.toolOf(text);
    if (!tool) return false;
    if (goesOn && typed.before !== typed.after) game.history.undo();
    const before = present();
    game.enter(tool);
    this.typed = { text, time, place, before, after: present() };
    return true;
  }
}
