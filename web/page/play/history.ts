import { computed, type Signal, signal } from "@preact/signals";

/** Both lists run from earlier to later. */
export interface Timeline<T> {
  past: T[];
  present: T;
  future: T[];
}

/** A value with undo and redo. */
export class History<T> {
  readonly state: Signal<Timeline<T>>;

  readonly present = computed(() => this.state.value.present);
  readonly canUndo = computed(() => this.state.value.past.length > 0);
  readonly canRedo = computed(() => this.state.value.future.length > 0);

  constructor(present: T) {
    this.state = signal({ past: [], present, future: [] });
  }

  push(next: T): void {
    const { past, present } = this.state.value;
    this.state.value = { past: [...past, present], present: next, future: [] };
  }

  /** Changes the last step, so that one undo takes back both. */
  amend(next: T): void {
    this.state.value = { ...this.state.value, present: next };
  }

  undo(): void {
    const { past, present, future } = this.state.value;
    const last = past.at(-1);
    if (last !== undefined) this.state.value = { past: past.slice(0, -1), present: last, future: [present, ...future] };
  }

  redo(): void {
    const { past, present, future } = this.state.value;
    const [next, ...rest] = future;
    if (next !== undefined) this.state.value = { past: [...past, present], present: next, future: rest };
  }
}
