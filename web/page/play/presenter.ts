// Asks for a hint or a verdict, and steps through its frames.

import { computed, signal } from "@preact/signals";
import type { Explanation } from "cpz";
import { type Call, canAsk, messageOf, runJob } from "../engine.ts";
import type { Game, Progress } from "./game.ts";

export interface Presentation {
  explanation: Explanation;
  /** The frame that is on the board. */
  at: number;
  /** A hint gives away one frame at a time; a verdict lists them all. */
  isHint: boolean;
  /** It is shown only while this is the player's progress. */
  about: Progress;
}

export function hasNextFrame({ explanation, at }: Presentation): boolean {
  return at + 1 < explanation.frames.length;
}

export class Presenter {
  private readonly last = signal<Presentation | undefined>();

  readonly presentation = computed(() => {
    const last = this.last.value;
    return last?.about === this.game.history.present.value ? last : undefined;
  });
  readonly frame = computed(() => this.presentation.value?.explanation.frames[this.presentation.value.at]);

  constructor(private readonly game: Game) {}

  /** The one button of a hint: asks for it, shows its next frame, and in the end applies it. */
  advance(): void {
    const presentation = this.presentation.value;
    if (!presentation?.isHint) {
      if (this.game.isFinished.value) return;
      const { source } = this.game.board;
      const { entries } = this.game.history.present.value;
      void this.ask("Looking for a hint", true, (cpz) => cpz.hint(source, [...entries]));
    } else if (hasNextFrame(presentation)) {
      this.show(presentation.at + 1);
    } else {
      this.apply();
    }
  }

  check(): void {
    void this.ask("Checking the puzzle", false, (cpz) => cpz.check(this.game.board.source));
  }

  solve(): void {
    void this.ask("Solving", false, (cpz) => cpz.solve(this.game.board.source));
  }

  show(at: number): void {
    if (this.presentation.value) this.last.value = { ...this.presentation.value, at };
  }

  /** Goes through the whole of the hint's reasoning, in place of its summary. */
  showWorking(): void {
    const shown = this.presentation.value;
    if (!shown) return;
    const { working, writes } = shown.explanation;
    this.last.value = { ...shown, at: 0, explanation: { frames: working, working: [], writes } };
  }

  apply(): void {
    const writes = this.presentation.value?.explanation.writes ?? [];
    this.close();
    this.game.play(this.game.after(writes));
  }

  close(): void {
    this.last.value = undefined;
  }

  private async ask(label: string, isHint: boolean, call: Call<Explanation>): Promise<void> {
    if (!canAsk.value) return;
    const asked = this.game.history.present.value;
    this.game.problem.value = "";
    try {
      const explanation = await runJob(label, call, { isHint });
      if (!isHint) this.game.play(this.game.after(explanation.writes));
      // Only a hint depends on the entries, which may have changed meanwhile.
      const about = isHint ? asked : this.game.history.present.value;
      this.last.value = explanation.frames.length > 0 ? { explanation, at: 0, isHint, about } : undefined;
    } catch (error) {
      this.game.problem.value = messageOf(error);
    }
  }
}
