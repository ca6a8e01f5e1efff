// One puzzle being played: the entries, their history, and the picture of them.

import { computed, effect, signal } from "@preact/signals";
import type { Board, Tool, View, Write } from "cpz";
import type { Recipe } from "../address.ts";
import { messageOf, renderer } from "../engine.ts";
import { load, save, storageFault, storedRecipe } from "../storage.ts";
import { Geometry } from "./geometry.ts";
import { History, type Timeline } from "./history.ts";
import { Moves, OPEN } from "./moves.ts";
import { Presenter } from "./presenter.ts";

/** With more tools than this, a place is selected and then filled. With fewer, a click goes through them. */
const MOST_CYCLED = 3;

export interface Progress {
  entries: readonly string[];
  /** The pencil marks of each place. */
  notes: ReadonlyMap<number, string[]>;
}

export class Game {
  readonly moves: Moves;
  readonly geometry: Geometry;
  readonly history: History<Progress>;
  readonly presenter = new Presenter(this);
  readonly hasKeypad: boolean;

  /** A cell, or a node of a lattice. */
  readonly cursor = signal(0);
  readonly isCursorShown = signal(false);
  /** Until the player has put the cursor somewhere, nothing is written at it. "missed" is after an attempt. */
  readonly choice = signal<"none" | "missed" | "made">("none");
  /** The tool that a click tries first. */
  readonly brush = signal<Tool | undefined>();
  readonly isPencil = signal(false);
  readonly wantsEntriesPrinted = signal(false);

  /** The last picture that was drawn. It may be a moment behind. */
  readonly view = signal<View | undefined>();
  readonly problem = signal("");
  /** Unlike `problem`, it stays until the storage works again. */
  readonly storageProblem = signal("");

  /** The entries that are to be seen: the player's, under those of the frame that is being told. */
  private readonly shown = computed(() => {
    const writes = this.presenter.frame.value?.writes ?? [];
    const { entries } = this.history.present.value;
    return writes.length > 0 ? this.moves.apply(entries, writes) : entries;
  });
  /** The entries of the last drawing, even if it failed. */
  private readonly drawn = signal<readonly string[] | undefined>();
  readonly isDrawing = computed(() => this.drawn.value !== this.shown.value);

  /** Whether the player's own entries are an answer. */
  readonly isFinished = computed(
    () => !this.presenter.frame.value && this.view.value?.isFinished === true && !this.isDrawing.value,
  );

  /** The pencil marks that are to be seen. */
  readonly notes = computed(() => {
    const notes = new Map([...this.history.present.value.notes, ...(this.presenter.frame.value?.notes ?? [])]);
    return [...notes].filter(([place]) => this.shown.value[place] === OPEN);
  });

  /** What the storage holds; undefined if that cannot be read, and so must not be overwritten. */
  private stored?: Timeline<Progress>;

  constructor(
    readonly board: Board,
    public recipe?: Recipe,
  ) {
    this.moves = new Moves(board);
    this.geometry = new Geometry(board);
    this.history = new History<Progress>({ entries: board.start, notes: new Map() });
    this.hasKeypad = !board.isLattice && board.tools.length > MOST_CYCLED;
    this.brush.value = board.tools[0];
    this.loadStored();
    this.history.state.subscribe((timeline) => this.store(timeline));
  }

  /** Draws the first picture, and from then on keeps it up to date. */
  async startDrawing(): Promise<void> {
    await this.draw();
    let isBusy = false;
    effect(() => {
      if (!this.isDrawing.value || isBusy) return;
      isBusy = true;
      void this.draw().finally(() => (isBusy = false));
    });
  }

  /** Moves that are made during one drawing share the next. */
  private async draw(): Promise<void> {
    while (this.isDrawing.peek()) {
      const entries = this.shown.peek();
      try {
        this.view.value = await renderer.call((cpz) => cpz.view(this.board.source, [...entries]));
      } catch (error) {
        this.problem.value = messageOf(error);
      }
      this.drawn.value = entries;
    }
  }

  /** Takes up the progress and the history that are stored, which another tab may have changed. */
  loadStored(): void {
    this.stored = undefined;
    this.withStorage(() => {
      this.recipe ??= storedRecipe(this.board);
      this.stored = load(this.board, this.moves);
      this.history.state.value = this.stored;
    });
  }

  private store(timeline: Timeline<Progress>): void {
    if (!this.stored || this.stored === timeline) return;
    this.stored = timeline;
    this.withStorage(() => save(this.board, timeline, this.recipe));
  }

  private withStorage(action: () => void): void {
    try {
      action();
      this.storageProblem.value = "";
    } catch (error) {
      this.storageProblem.value = `Your progress is not being saved: ${storageFault(error)}`;
    }
  }

  putCursor(place: number, isShown = true): void {
    this.cursor.value = place;
    this.isCursorShown.value = isShown;
    this.choice.value = "made";
  }

  /** The place for a key to write at, if the player has chosen one. */
  chosenPlace(): number | undefined {
    if (this.choice.value !== "made") {
      this.choice.value = "missed";
      return undefined;
    }
    this.isCursorShown.value = true;
    return this.cursor.value;
  }

  toolAt(place: number): Tool | undefined {
    return this.moves.toolOf(this.history.present.value.entries[place]);
  }

  /** The progress after some writes. */
  after(writes: readonly Write[]): Progress {
    const { entries, notes } = this.history.present.value;
    return { entries: this.moves.apply(entries, writes), notes };
  }

  /** The progress with a tool used at a place, or with that place cleared. */
  withTool(place: number, tool: Tool | undefined): Progress {
    return this.after([[place, (tool && this.moves.symbolOf(tool, place)) ?? OPEN]]);
  }

  /** Makes one step of the history, unless nothing changes. */
  play(next: Progress): void {
    const { entries, notes } = this.history.present.value;
    if (next.notes !== notes || next.entries.some((entry, place) => entry !== entries[place])) this.history.push(next);
  }

  /** Writes a tool or its pencil mark at the cursor, or takes it away if it is there. */
  enter(tool: Tool): void {
    const place = this.chosenPlace();
    if (place === undefined) return;
    const symbol = this.moves.symbolOf(tool, place);
    if (symbol === undefined) return;
    if (this.isPencil.value) {
      // An entry hides the marks, and is worth more than they are.
      if (this.toolAt(place)) return;
      const marks = this.history.present.value.notes.get(place) ?? [];
      this.play(
        this.withNotes(place, marks.includes(symbol) ? marks.filter((mark) => mark !== symbol) : [...marks, symbol]),
      );
    } else {
      this.play(this.withTool(place, this.toolAt(place) === tool ? undefined : tool));
    }
  }

  /** Clears the entry at the cursor, or else its pencil marks; on a lattice, the segments at its node. */
  erase(): void {
    const place = this.chosenPlace();
    if (place === undefined) return;
    if (this.board.isLattice) this.play(this.after(this.geometry.sides(place).map((side) => [side, OPEN])));
    else if (this.toolAt(place)) this.play(this.withTool(place, undefined));
    else if (this.history.present.value.notes.has(place)) this.play(this.withNotes(place, []));
  }

  /** Adds the work that was done on an earlier version of the puzzle, wherever this one has the same moves. */
  carryOver(earlier: Game): void {
    const { source, size } = earlier.board;
    if (source.kind !== this.board.source.kind || size !== this.board.size) return;
    const { entries, notes } = earlier.history.present.value;
    const wasWritten = ([place, symbol]: Write) => earlier.moves.isFree(place) && entries[place] === symbol;
    const next = this.after(this.board.moves.filter((move) => move.every(wasWritten)).flat());
    const marked = [...notes].filter(
      ([place, marks]) => this.moves.isFree(place) && marks.join() !== next.notes.get(place)?.join(),
    );
    this.play(marked.length > 0 ? { ...next, notes: new Map([...next.notes, ...marked]) } : next);
  }

  restart(): void {
    const { notes } = this.history.present.value;
    this.play({ entries: this.board.start, notes: notes.size > 0 ? new Map() : notes });
  }

  private withNotes(place: number, marks: string[]): Progress {
    const notes = new Map(this.history.present.value.notes);
    if (marks.length > 0) notes.set(place, marks);
    else notes.delete(place);
    return { ...this.history.present.value, notes };
  }
}
