import { drafts, setDraft } from "../drafts.ts";
import * as workspace from "../workspace.ts";

/** In characters. */
const PREVIEW = 40;

/** The typed drafts other than the text in the editor, the latest first. */
export function DraftList() {
  const others = [...drafts.value]
    .filter(([key, draft]) => key !== workspace.draftKey.value && !draft.isSetting)
    .toReversed();
  return (
    <>
      {others.map(([key, draft]) => (
        <div key={key} class="card row draft">
          <span>
            You were typing <code>{draft.text.trim().slice(0, PREVIEW)}</code>
          </span>
          <button onClick={() => void workspace.resume(key, draft)}>Resume</button>
          <button onClick={() => setDraft(key, undefined)}>Discard</button>
        </div>
      ))}
    </>
  );
}
