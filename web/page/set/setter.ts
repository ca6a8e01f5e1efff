// The board that is being set. It and the text of the workspace follow each other.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Change, Design, LayerInfo } from "cpz";
import { messageOf, renderer, runJob } from "../engine.ts";
import { History } from "../play/history.ts";
import * as workspace from "../workspace.ts";
import { forget, judge } from "./judge.ts";

/** The last text that was a board. */
export const design = signal<Design | undefined>();
/** False while the text has gone on to something that is no board, or is yet to be read. */
export const isCurrent = computed(() => design.value?.text === workspace.text.value);
export const problem = signal("");

export const layerIndex = signal(0);
export const layer = computed(() => design.value?.layers[layerIndex.value]);
/** The index of the chosen site. A layer with one site for the whole board needs no choice. */
const chosen = signal<number | undefined>();
export const siteIndex = computed(() => (layer.value && isOfWholeBoard(layer.value) ? 0 : chosen.value));
export const site = computed(() => (siteIndex.value === undefined ? undefined : layer.value?.sites[siteIndex.value]));
/** The keys that have been pressed at the chosen site. */
export const typed = signal("");

/** The texts of the board. */
export const history = new History("");

/** Each step works on the board that the one before has left. */
let queue = Promise.resolve();
/** How many steps have yet to end. */
export const pending = signal(0);
let designedKind = "";
/** The draft that the board and its history belong to. */
let designedKey = "";

function isOfWholeBoard({ sites }: LayerInfo): boolean {
  return sites[0]?.spots.length === 0;
}

function enqueue(work: () => Promise<void>): void {
  pending.value++;
  queue = queue
    .then(work)
    .catch((error: unknown) => void (problem.value = messageOf(error)))
    .finally(() => pending.value--);
}

function show(next: Design, isNew: boolean): void {
  design.value = next;
  typed.value = next.typed;
  problem.value = "";
  if (next.text !== history.present.value) history.push(next.text);
  if (isNew) void judge({ kind: designedKind, text: next.text });
}

/** Follows a text that has been typed, pasted or opened. A text of several puzzles is not set. */
async function followText(kind: string, text: string): Promise<void> {
  const key = workspace.draftKey.value;
  const isSameBoard = kind === designedKind && key === designedKey;
  const isStale = () => !workspace.isSetting.value || text !== workspace.text.value || kind !== workspace.kind.value;
  if (isStale() || (isSameBoard && text === design.value?.text)) return;
  const next = await renderer.call((cpz) => cpz.design({ kind, text }, "none")).catch(() => undefined);
  if (!next || isStale()) return;
  if (!isSameBoard) {
    history.state.value = { past: [], present: text, future: [] };
    // What holds for the whole board is there already.
    const firstWithPlaces = next.layers.findIndex((each) => !isOfWholeBoard(each));
    layerIndex.value = Math.max(firstWithPlaces, 0);
    select(undefined);
  }
  designedKind = kind;
  designedKey = key;
  show(next, true);
}

effect(() => {
  const [kind, text] = [workspace.kind.value, workspace.text.value];
  if (workspace.isSetting.value) {
    queueMicrotask(() => enqueue(() => followText(kind, text)));
  } else {
    design.value = undefined;
    designedKind = "";
    forget();
  }
});

/** Sets the text. If that is several puzzles or none, it sets the one on the board. */
export async function startSetting(): Promise<void> {
  const source = { kind: workspace.kind.value, text: workspace.text.value };
  const shown = workspace.game.value?.board.source;
  try {
    await renderer.call((cpz) => cpz.design(source, "none"));
    if (source.text === workspace.text.value) workspace.turnToSetting();
  } catch (error) {
    if (shown) await workspace.openToSet(shown, "push");
    else workspace.fail(messageOf(error));
  }
}

export async function beginBlank(kind: string, size: string): Promise<void> {
  const text = await renderer.call((cpz) => cpz.begin(kind, size));
  await workspace.openToSet({ kind, text }, "push");
}

/** Makes a change that is worked out when its turn comes, from the board and the choice as they are then. */
function change(make: () => Change | undefined, after?: () => void): void {
  enqueue(async () => {
    const [wanted, text] = [make(), design.value?.text];
    if (!wanted || text === undefined) return;
    const next = await renderer.call((cpz) => cpz.design({ kind: designedKind, text }, wanted));
    // What has been typed into the text meanwhile is worth more than a click.
    if (!workspace.isSetting.value || workspace.text.value !== text) return;
    batch(() => {
      show(next, next.text !== text);
      after?.();
      if (next.text !== text) replaceText(next.text);
    });
  });
}

function atSite(make: (at: { layer: number; site: number }) => Change): void {
  change(() => {
    if (site.value && siteIndex.value !== undefined) return make({ layer: layerIndex.value, site: siteIndex.value });
    problem.value = "Choose a place on the board first.";
    return undefined;
  });
}

function select(index: number | undefined): void {
  chosen.value = index;
  typed.value = "";
}

export function chooseLayer(index: number): void {
  enqueue(async () => {
    layerIndex.value = index;
    select(undefined);
  });
}

/** The choice is made in its turn, from the sites as they are then. */
export function choose(find: () => number | undefined): void {
  enqueue(async () => select(find()));
}

export const cycle = () => atSite((at) => ({ cycle: at }));
export const erase = () => atSite((at) => ({ erase: at }));
export const press = (key: string) => atSite((at) => ({ key: { ...at, typed: typed.value, key } }));
export const resize = (size: string) =>
  change(
    () => ({ resize: { size } }),
    () => select(undefined),
  );
export const clear = () => change(() => "clear");

/** A new path is chosen, so that keys give it its numbers. */
export function drag(cells: number[]): void {
  change(
    () => ({ drag: { layer: layerIndex.value, cells } }),
    () => select(layer.value?.gesture === "trace" ? layer.value.sites.length - 1 : undefined),
  );
}

export function replaceText(text: string): void {
  void workspace.editAs({ kind: designedKind, text });
  designedKey = workspace.draftKey.value;
}

export function step(direction: "undo" | "redo"): void {
  enqueue(async () => {
    history[direction]();
    replaceText(history.present.value);
    await followText(designedKind, history.present.value);
  });
}

export async function complete(seed: number): Promise<void> {
  const text = design.value?.text;
  if (text === undefined) return;
  try {
    const finished = await runJob("Adding clues", (cpz) => cpz.complete({ kind: designedKind, text }, seed));
    if (design.value?.text === text) replaceText(finished);
  } catch (error) {
    problem.value = messageOf(error);
  }
}
