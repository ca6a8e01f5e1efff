import { computed, type Signal, signal } from "@preact/signals";

/** A value with undo and redo. */
export class History<T> {
  private readonly state: Signal<{ past: T[]; present: T; future: T[] }>;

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

  /** Starts afresh, with nothing to undo or redo. */
  reset(present: T): void {
    this.state.value = { past: [], present, future: [] };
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
