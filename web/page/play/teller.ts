// Asks for a hint or a verdict, and steps through its frames.

import { computed, signal } from "@preact/signals";
import type { Story } from "cpz";
import { type Call, messageOf, runJob } from "../engine.ts";
import type { Game, Progress } from "./game.ts";

export interface Telling {
  story: Story;
  /** The frame that is on the board. */
  at: number;
  /** A hint gives away one frame at a time; a verdict lists them all. */
  isHint: boolean;
  /** The story ends once the player has moved on from this. */
  about: Progress;
}

export class Teller {
  private readonly last = signal<Telling | undefined>();

  readonly telling = computed(() => {
    const last = this.last.value;
    return last?.about === this.game.history.present.value ? last : undefined;
  });
  readonly frame = computed(() => this.telling.value?.story.frames[this.telling.value.at]);

  constructor(private readonly game: Game) {}

  /** The one button of a hint: asks for it, shows its next frame, and in the end applies it. */
  advance(): void {
    const telling = this.telling.value;
    if (!telling?.isHint) {
      const { source } = this.game.board;
      const { entries } = this.game.history.present.value;
      void this.ask("Looking for a hint", true, (cpz) => cpz.hint(source, [...entries]));
    } else if (telling.at + 1 < telling.story.frames.length) {
      this.show(telling.at + 1);
    } else {
      this.apply();
    }
  }

  survey(): void {
    void this.ask("Checking the puzzle", false, (cpz) => cpz.survey(this.game.board.source));
  }

  solve(): void {
    void this.ask("Solving", false, (cpz) => cpz.solve(this.game.board.source));
  }

  show(at: number): void {
    if (this.telling.value) this.last.value = { ...this.telling.value, at };
  }

  apply(): void {
    const writes = this.telling.value?.story.writes ?? [];
    this.close();
    this.game.play(this.game.after(writes));
  }

  close(): void {
    this.last.value = undefined;
  }

  private async ask(label: string, isHint: boolean, call: Call<Story>): Promise<void> {
    const asked = this.game.history.present.value;
    this.game.problem.value = "";
    try {
      const story = await runJob(label, call);
      // Only a hint depends on the entries, which may have changed meanwhile.
      this.last.value = { story, at: 0, isHint, about: isHint ? asked : this.game.history.present.value };
      if (story.frames.length === 0) this.apply();
    } catch (error) {
      this.game.problem.value = messageOf(error);
    }
  }
}
