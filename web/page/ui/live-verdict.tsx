import { verdict } from "../set/judge.ts";
import * as setter from "../set/setter.ts";
import { ColourKey } from "./colour-key.tsx";
import { Faults } from "./faults.tsx";
import { randomSeed } from "./generator.tsx";

/** Answers are counted no further than this. */
const SEVERAL = 2;

const HEADLINES = ["There is no answer.", "It has one answer.", "It has several answers."];

/** How the board that is being set stands, and what can be done about it. */
export function LiveVerdict() {
  return (
    <div class="status" role="status" aria-atomic="false">
      <Faults messages={setter.problem.value ? [setter.problem.value] : []} />
      {setter.design.value?.isBlank ? (
        <>
          <p class="card">Nothing is set yet.</p>
          <Finish />
        </>
      ) : (
        <Verdict />
      )}
    </div>
  );
}

function Finish() {
  return <button onClick={() => void setter.complete(Number(randomSeed()))}>Finish this for me</button>;
}

function Verdict() {
  if (!verdict.value) return <p class="card">Checking…</p>;
  const { answers, advice, fault } = verdict.value;
  return (
    <>
      {fault && <Faults messages={[answers === undefined ? `Not a puzzle yet: ${fault}` : fault]} />}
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
      {answers === SEVERAL && <Finish />}
    </>
  );
}
