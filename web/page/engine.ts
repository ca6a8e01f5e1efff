// The workers: one for work that may be long, and one that draws meanwhile. A setter's verdicts have two more.

import { computed, signal } from "@preact/signals";
import { proxy, type Remote, wrap } from "comlink";
import type { Api } from "./worker.ts";

export type Call<T> = (cpz: Remote<Api>) => Promise<T>;

const compiled = fetch("cpz.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));

/** A worker that is started when it is first needed. */
export class Engine {
  private running?: { worker: Worker; started: Promise<void>; cpz: Remote<Api> };
  /** How to fail each call that is under way, if the worker crashes in another. */
  private readonly rejecters = new Set<(error: unknown) => void>();

  constructor(private readonly onProgress: (text: string) => void = () => {}) {}

  async call<T>(call: Call<T>): Promise<T> {
    const { started, cpz } = (this.running ??= this.start());
    const crash = Promise.withResolvers<never>();
    this.rejecters.add(crash.reject);
    try {
      return await Promise.race([started.then(() => call(cpz)), crash.promise]);
    } catch (error) {
      // A plain `Error` is cpz's own message. After any other, its memory cannot be trusted.
      if (error instanceof Error && error.name === "Error") throw error;
      const fault = new Error(`cpz could not finish this, perhaps for lack of memory (${String(error)})`, {
        cause: error,
      });
      for (const rejecter of this.rejecters) rejecter(fault);
      this.stop();
      throw fault;
    } finally {
      this.rejecters.delete(crash.reject);
    }
  }

  /** The calls that are under way never settle. */
  stop(): void {
    this.running?.worker.terminate();
    this.running = undefined;
    this.rejecters.clear();
  }

  private start() {
    const worker = new Worker("worker.js", { type: "module" });
    const cpz = wrap<Api>(worker);
    const started = new Promise<void>((resolve, reject) => {
      worker.addEventListener("error", () => reject(new TypeError("the worker did not load")));
      compiled.then((module) => cpz.start(module, proxy(this.onProgress))).then(resolve, reject);
    });
    return { worker, started, cpz };
  }
}

export interface Job {
  id: number;
  label: string;
  isHint: boolean;
  began: number;
  progress: string;
}

/** What the solver is doing. */
export const job = signal<Job | undefined>();

export const renderer = new Engine();

const solver = new Engine((progress) => {
  if (job.value) job.value = { ...job.value, progress };
});

/** Whether a hint, a check or a solve may begin. It may take the place of a hint, but of no other job. */
export const canAsk = computed(() => job.value?.isHint ?? true);

let jobsBegun = 0;

/** Runs a job in place of any that is under way. One that is cancelled never settles. */
export async function runJob<T>(label: string, call: Call<T>, { isHint = false } = {}): Promise<T> {
  cancelJob();
  const id = ++jobsBegun;
  job.value = { id, label, isHint, began: performance.now(), progress: "" };
  const [outcome] = await Promise.allSettled([solver.call(call)]);
  // A job that waits for the renderer outlives the solver's worker.
  if (job.value?.id !== id) return new Promise(() => {});
  job.value = undefined;
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

export function cancelJob(): void {
  if (!job.value) return;
  solver.stop();
  job.value = undefined;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
