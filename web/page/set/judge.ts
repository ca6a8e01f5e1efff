// The live verdict on the board that is being set.

import { signal } from "@preact/signals";
import type { Advice, Source } from "cpz";
import { Engine, messageOf } from "../engine.ts";

export interface Verdict {
  /** 0, 1, or 2 for several; undefined if the board is refused. */
  answers?: number;
  /** The advice comes a moment after the number of answers. */
  advice?: Advice;
  fault?: string;
}

/** Undefined while the board as it stands has not been judged. */
export const verdict = signal<Verdict | undefined>();

/** The quick question has a worker of its own, so that it never waits for the slow one to be ended. */
const counter = new Engine();
const adviser = new Engine();
const busy = new Set<Engine>();
let latest = 0;

/** Drops the verdict, and any work on it. */
export function forget(): void {
  latest++;
  verdict.value = undefined;
  for (const engine of busy) engine.stop();
  busy.clear();
}

export async function judge(source: Source): Promise<void> {
  forget();
  const turn = latest;
  try {
    busy.add(counter);
    const answers = await counter.call((cpz) => cpz.countAnswers(source));
    if (turn !== latest) return;
    verdict.value = { answers };
    busy.delete(counter);
    busy.add(adviser);
    const advice = await adviser.call((cpz) => cpz.advise(source));
    if (turn === latest) verdict.value = { answers, advice };
  } catch (error) {
    if (turn === latest) verdict.value = { ...verdict.value, fault: messageOf(error) };
  }
  if (turn === latest) busy.clear();
}
