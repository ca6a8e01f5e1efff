// The text that is open, and the game that it leads to.

import { batch, signal } from "@preact/signals";
import type { Order, Source } from "cpz";
import { type Linked, linkedSource, type Recipe, setAddress } from "./address.ts";
import { type Draft, drafts, hasUnstoredDraft, newDraftKey, setDraft } from "./drafts.ts";
import { cancelJob, messageOf, renderer, runJob } from "./engine.ts";
import { Game } from "./play/game.ts";

const MEBIBYTE = 1 << 20;
const MOST_BYTES = 16 * MEBIBYTE;

/** A size with clues after it, as a game ID or a grid has, or a URL. Even a damaged puzzle is known by this. */
const START_OF_PUZZLE = /^\s*(\d+x\d+\S*(:|\s+\S)|https?:)/;

type AddressChange = "push" | "replace";

export const game = signal<Game | undefined>();

export const text = signal("");
/** What the text is read as. */
export const kind = signal("");
/** The kinds that it fits, if there are several. One must be chosen before it is read. */
export const kindChoices = signal<string[] | undefined>();
/** Its puzzles, the one that is chosen, and the messages about what could not be read. */
export const puzzles = signal<Source[]>([]);
export const chosen = signal(0);
export const faults = signal<string[]>([]);
/** False while the board is still that of an earlier text. */
export const isBoardCurrent = signal(false);
export const isEditorOpen = signal(drafts.value.size > 0);
/** Whether the board is being set, and not played. */
export const isSetting = signal(false);
/** The last game that was opened other than by typing. */
export const arrival = signal<Game | undefined>();
/** Where the text is kept once it has been typed in. */
export const draftKey = signal(newDraftKey());

let fileName = "";
/** How the text was generated, until it is edited. */
let recipe: Recipe | undefined;
/** False while `kind` is only left over from an earlier text, or is a guess at a damaged one. */
let isKindKnown = false;
/**
 * The game of this text that was last opened or played, and its place among so many puzzles. Each edit takes its
 * entries from there, so that the texts which typing passes through cost none.
 */
let origin: { game: Game; index: number; count: number } | undefined;

/** Text that is typed keeps its kind, once that is known. */
export function edit(newText: string): Promise<void> {
  // A draft that another tab has changed is left as it is, and so is a board while it is being played.
  const kept = drafts.value.get(draftKey.value);
  if (kept && (kept.text !== text.value || (kept.isSetting && !isSetting.value))) draftKey.value = newDraftKey();
  text.value = newText;
  fileName = "";
  recipe = undefined;
  const draft = {
    kind: isKindKnown || isSetting.value ? kind.value : null,
    text: newText,
    origin: origin?.game.board.source,
    isSetting: isSetting.value,
  };
  if (newText.trim() !== "") setDraft(draftKey.value, draft);
  else if (!isSetting.value) setDraft(draftKey.value, undefined);
  // The first edit leaves the puzzle as it was to the Back button. A setter has Undo instead.
  const isFirst = !origin || game.value?.board.canonicalText === origin.game.board.canonicalText;
  return read(isFirst && !isSetting.value ? "push" : "replace", true);
}

/** A change on the board, which settles the kind of the text. */
export function editAs(source: Source): Promise<void> {
  kind.value = source.kind;
  isKindKnown = true;
  return edit(source.text);
}

/** Goes on typing a draft. It moves to a new key, as another tab may still write to the old one. */
export async function resume(key: string, draft: Draft): Promise<void> {
  isSetting.value = false;
  if (draft.origin) await openSource(draft.origin, "push");
  else begin(draft.text, "");
  kind.value = draft.kind ?? kind.value;
  isKindKnown = draft.kind !== null;
  const reading = edit(draft.text);
  if (!hasUnstoredDraft()) setDraft(key, undefined);
  await reading;
}

export function readAs(newKind: string): Promise<void> {
  kind.value = newKind;
  isKindKnown = true;
  return read("push");
}

/** Text from elsewhere may be of any kind. */
export async function paste(newText: string, name = ""): Promise<void> {
  if (newText.length > MOST_BYTES) {
    refuseSize();
    return;
  }
  const linked = linkedSource(newText);
  if (linked) {
    await openLink(linked, "push");
    return;
  }
  begin(newText, name);
  await read("push");
}

/** Text that is pasted into the field, where it would make `joined`. */
export async function pasteInto(pasted: string, joined: string): Promise<void> {
  const before = text.value;
  if (pasted.length > MOST_BYTES || (await isPuzzle(pasted))) await paste(pasted);
  else if (text.value === before) await edit(joined);
}

/** Whether a text is a puzzle of its own, and not a row or a clue of one. */
async function isPuzzle(candidate: string): Promise<boolean> {
  if (linkedSource(candidate) || START_OF_PUZZLE.test(candidate)) return true;
  const input = { text: candidate, fileName: "", kind: kind.value, keepsKind: false };
  const { items, choices } = await renderer.call((cpz) => cpz.read(input));
  // Bare rows fit many kinds, and are a puzzle of their own only if they are as many as those that are there.
  if (choices.length > 0) return lineCount(candidate) > 1 && lineCount(candidate) >= lineCount(text.value);
  return items.length > 0 && items.every((item) => "source" in item);
}

/** Closes the puzzle, for the home page. */
export function close(): void {
  cancelJob();
  begin("", "");
  game.value = undefined;
  isSetting.value = false;
  isBoardCurrent.value = false;
}

export function openFile(file: File): void {
  if (file.size > MOST_BYTES) {
    refuseSize();
    return;
  }
  // Unlike `file.text()`, a `FileReader` takes UTF-16 by its byte-order mark.
  const reader = new FileReader();
  reader.addEventListener("load", () => void paste(typeof reader.result === "string" ? reader.result : "", file.name));
  reader.addEventListener("error", () => fail(`cannot read ${file.name}: ${reader.error?.message}`));
  reader.readAsText(file);
}

export function openSource(source: Linked, address: AddressChange): Promise<void> {
  begin(source.text, "");
  recipe = source.recipe;
  kind.value = source.kind;
  isKindKnown = true;
  return read(address);
}

/** With the `key` of a draft, it goes on with that one. */
export function openToSet(source: Linked, address: AddressChange, key = newDraftKey()): Promise<void> {
  return batch(() => {
    isSetting.value = true;
    isEditorOpen.value = true;
    const opening = openSource(source, address);
    draftKey.value = key;
    return opening;
  });
}

/** Goes from playing the text to setting it. */
export function turnToSetting(): void {
  isSetting.value = true;
  isEditorOpen.value = true;
  showAddress({ kind: kind.value, text: text.value }, "push");
}

/** Goes from setting the text to playing it. */
export function turnToPlaying(): void {
  isSetting.value = false;
  cancelJob();
  if (game.value && isBoardCurrent.value) showAddress(game.value.board.source, "push");
  else void read("push");
}

function showAddress(source: Source, how: AddressChange): void {
  setAddress({ ...source, ...(recipe && { recipe }) }, how, isSetting.value ? draftKey.value : undefined);
}

export async function openLink(source: Linked, address: AddressChange): Promise<void> {
  await openSource(source, address);
  if (puzzles.value.length === 0) faults.value = [...faults.value, "The link may have been cut short."];
}

/** Throws the generator's message. */
export async function generate(order: Order, address: AddressChange): Promise<void> {
  const source = await runJob("Making a puzzle", (cpz) => cpz.generate(order));
  await openSource({ ...source, recipe: { grade: order.grade, seed: order.seed } }, address);
}

export async function choose(index: number, address: AddressChange = "replace", isEdit = false): Promise<void> {
  const source = puzzles.value[index];
  if (!source) return;
  const count = puzzles.value.length;
  chosen.value = index;
  isBoardCurrent.value = false;
  try {
    const opened = await runJob("Opening the puzzle", async (cpz) => {
      const next = new Game(await cpz.open(source), recipe);
      if (isEdit && !isSetting.value && origin?.index === index && origin.count === count) next.carryOver(origin.game);
      await next.startDrawing();
      return next;
    });
    if (!isEdit || !origin) origin = { game: opened, index, count };
    const unplayed = opened.history.present.value;
    opened.history.present.subscribe((progress) => {
      if (origin && progress !== unplayed) origin = { game: opened, index, count };
    });
    game.value = opened;
    isBoardCurrent.value = true;
    if (!isEdit) arrival.value = opened;
    if (!isSetting.value) showAddress(source, address);
    // The address holds one puzzle, and no title or remark.
    const isTextInAddress = count === 1 && faults.value.length === 0 && lineCount(text.value) <= lineCount(source.text);
    // A puzzle that is being set stays a draft, as nothing else would list it.
    if (isTextInAddress && !drafts.value.get(draftKey.value)?.isSetting) setDraft(draftKey.value, undefined);
  } catch (error) {
    fail(messageOf(error));
  }
}

function lineCount(lines: string): number {
  return lines.split("\n").filter((line) => line.trim() !== "").length;
}

function begin(newText: string, name: string): void {
  fileName = name;
  recipe = undefined;
  isKindKnown = false;
  origin = undefined;
  batch(() => {
    text.value = newText;
    draftKey.value = newDraftKey();
    kindChoices.value = undefined;
    puzzles.value = [];
    chosen.value = 0;
    faults.value = [];
  });
}

export async function read(address: AddressChange, isEdit = false): Promise<void> {
  isBoardCurrent.value = false;
  const input = { text: text.value, fileName, kind: kind.value, keepsKind: isKindKnown };
  try {
    const { kind: found, choices, items } = await runJob("Reading", (cpz) => cpz.read(input));
    batch(() => {
      kind.value = found ?? input.kind;
      kindChoices.value = found === null ? choices : undefined;
      puzzles.value = items.flatMap((item) => ("source" in item ? [item.source] : []));
      faults.value = items.flatMap((item) => ("message" in item ? [item.message] : []));
      if (items.length !== 1 || faults.value.length > 0) isEditorOpen.value = true;
    });
    isKindKnown ||= puzzles.value.length > 0;
    if (isSetting.value && !isEdit) game.value = undefined;
    // The address of a board that is being set has its whole text, with any title, even if that is no puzzle yet.
    const isOneBoard = found !== null && items.length === 1 && input.text.length <= MEBIBYTE;
    if (isSetting.value && isOneBoard) showAddress({ kind: found, text: input.text }, address);
    await choose(Math.min(origin?.index ?? chosen.value, puzzles.value.length - 1), address, isEdit);
  } catch (error) {
    puzzles.value = [];
    kindChoices.value = undefined;
    fail(messageOf(error));
  }
}

function refuseSize(): void {
  cancelJob();
  fail(`the page opens at most ${MOST_BYTES / MEBIBYTE} MiB of text`);
}

export function fail(message: string): void {
  faults.value = [message];
  isEditorOpen.value = true;
}
