// Runs the functions of the crate `cpz-web`, off the page's thread.

import { expose } from "comlink";
import * as cpz from "cpz";

function start(module: WebAssembly.Module, reportProgress: (text: string) => void): void {
  Object.assign(globalThis, { reportProgress });
  cpz.initSync({ module });
}

const api = { ...cpz, start };
export type Api = typeof api;
expose(api);
