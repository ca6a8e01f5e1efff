import { verdict } from "../set/judge.ts";
import * as setter from "../set/setter.ts";
import { ColourKey } from "./colour-key.tsx";
import { Faults } from "./faults.tsx";
import { randomSeed } from "./generator.tsx";

const HEADLINES = ["There is no answer.", "It has one answer.", "It has several answers."];

/** How the board that is being set stands, and what can be done about it. */
export function LiveVerdict() {
  const isBlank = setter.design.value?.isBlank;
  const { answers, advice, fault } = (isBlank ? undefined : verdict.value) ?? {};
  const faults = [setter.problem.value, fault && answers === undefined ? `Not a puzzle yet: ${fault}` : fault];
  return (
    <div class="status" role="status" aria-atomic="false">
      <Faults messages={faults.filter((message): message is string => Boolean(message))} />
      {(isBlank || !verdict.value) && <p class="card">{isBlank ? "Nothing is set yet." : "Checking…"}</p>}
      {answers !== undefined && (
        <div class="card explanation verdict">
          <strong>{HEADLINES[answers]}</strong>
          {advice && <p class="told">{advice.text}</p>}
          <ColourKey frame={advice} clues="spare" />
          {advice?.repairs.map(({ clue, choices }) => (
            <div key={clue} class="row">
              <small>Where {clue}, it could be</small>
              {choices.map(([value, text]) => (
                <button key={value} onClick={() => setter.replaceText(text)}>
                  {value}
                </button>
              ))}
            </div>
          ))}
        </div>
      )}
      {(answers === 2 || isBlank) && (
        <button onClick={() => void setter.complete(Number(randomSeed()))}>Finish this for me</button>
      )}
    </div>
  );
}
