import { render } from "preact";
import { linkedSource, settingKey } from "./address.ts";
import * as workspace from "./workspace.ts";
import { hasUnstoredDraft, refreshDrafts } from "./drafts.ts";
import { messageOf, renderer } from "./engine.ts";
import { keyOf } from "./storage.ts";
import { App } from "./ui/app.tsx";

/** With no puzzle in the address, the home page is shown. */
async function openAddress(): Promise<void> {
  const source = linkedSource(location.href);
  const key = settingKey();
  if (!source) workspace.close();
  else if (key) await workspace.openToSet(source, "replace", key);
  else {
    workspace.isSetting.value = false;
    await workspace.openLink(source, "replace");
  }
}

function isField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

/** A puzzle may be pasted or dropped anywhere on the page. */
function accept(event: Event, data: DataTransfer | null): void {
  const file = data?.files[0];
  const text = data?.getData("text/plain");
  if (file && data.files.length > 1) workspace.fail(`the page opens one file at a time, not ${data.files.length}`);
  else if (file) workspace.openFile(file);
  else if (text && !isField(event.target)) void workspace.paste(text);
  else return;
  event.preventDefault();
}

function followOtherTab({ key }: StorageEvent): void {
  const game = workspace.game.value;
  if (game && key === keyOf(game.board)) game.loadStored();
  refreshDrafts();
}

const loading = document.getElementById("loading");
try {
  const catalogue = await renderer.call((cpz) => cpz.catalogue());
  render(<App catalogue={catalogue} />, document.body);
  addEventListener("paste", (event) => accept(event, event.clipboardData));
  addEventListener("drop", (event) => accept(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("popstate", () => void openAddress());
  addEventListener("storage", followOtherTab);
  // A page in the browser's Back cache hears of no other tab's moves, and would overwrite them.
  addEventListener("pageshow", ({ persisted }) => persisted && workspace.game.value?.loadStored());
  addEventListener("beforeunload", (event) => hasUnstoredDraft() && event.preventDefault());
  loading?.remove();
  await openAddress();
} catch (error) {
  document.body.textContent = messageOf(error);
}
