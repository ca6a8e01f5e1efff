// Runs the functions of the crate `cpz-web`, off the page's thread.

import { expose } from "comlink";
import { catalogue, generate, hint, initSync, open, read, sheet, solve, check, view } from "cpz";

function start(module: WebAssembly.Module, reportProgress: (text: string) => void): void {
  Object.assign(globalThis, { reportProgress });
  initSync({ module });
}

const api = { start, catalogue, generate, hint, open, read, sheet, solve, check, view };
export type Api = typeof api;
expose(api);
