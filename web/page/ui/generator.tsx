import type { Catalogue, KindInfo } from "cpz";
import type { TargetedSubmitEvent } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import * as workspace from "../workspace.ts";
import { messageOf } from "../engine.ts";
import { focusBoard } from "./board.tsx";
import { Faults } from "./faults.tsx";
import { KindSelect } from "./kind-select.tsx";

export function randomSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

/** The form for a new puzzle. Its kind follows that of the puzzle that is `shown`. */
export function Generator({ catalogue, shown }: { catalogue: Catalogue; shown: KindInfo | undefined }) {
  const kinds = catalogue.kinds.filter(({ canGenerate }) => canGenerate);
  const [kind, setKind] = useState(kinds[0]);
  const [faults, setFaults] = useState<string[]>([]);
  useLayoutEffect(() => {
    if (shown?.canGenerate) setKind(shown);
  }, [shown]);
  if (!kind) return null;

  const submit = async (event: TargetedSubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const field = (name: string) => {
      const value = form.get(name);
      return typeof value === "string" ? value.trim() : "";
    };
    const options = kind.options.map(([name]): [string, string] => [name, field(`option ${name}`)]);
    const order = {
      kind: kind.name,
      size: field("size"),
      grade: field("grade"),
      seed: field("seed") || randomSeed(),
      options,
    };
    setFaults([]);
    try {
      await workspace.generate(order, "push");
      focusBoard();
    } catch (error) {
      setFaults([messageOf(error)]);
    }
  };

  return (
    <details open>
      <summary>New puzzle</summary>
      <form onSubmit={(event) => void submit(event)}>
        <div class="row fields">
          <KindSelect label="Kind" kinds={kinds} name={kind.name} onChoose={setKind} />
          <label>
            Size
            <input key={kind.name} name="size" defaultValue={kind.size} size={5} autocapitalize="off" required />
          </label>
          <label>
            Grade
            <select name="grade">
              {catalogue.grades.map((grade) => (
                <option key={grade}>{grade}</option>
              ))}
            </select>
          </label>
        </div>
        {kind.options.map(([name, help]) => (
          <label key={`${kind.name} ${name}`}>
            <span class="capitalised">{name}</span>
            <input name={`option ${name}`} placeholder="optional" />
            <small>{help}</small>
          </label>
        ))}
        <div class="row fields">
          <label>
            Seed
            <input name="seed" placeholder="any" inputMode="numeric" size={5} />
          </label>
          <button class="primary">Generate</button>
        </div>
        <div role="alert">
          <Faults messages={faults} />
        </div>
      </form>
    </details>
  );
}
