import type { Catalogue, KindInfo, Source, Thumbnail } from "cpz";
import { useEffect, useState } from "preact/hooks";
import { drafts, setDraft } from "../drafts.ts";
import { type Call, messageOf, renderer } from "../engine.ts";
import { beginBlank } from "../set/setter.ts";
import { type SavedGame, savedGames, storageFault } from "../storage.ts";
import * as workspace from "../workspace.ts";
import { DraftList } from "./draft-list.tsx";
import { Faults } from "./faults.tsx";
import { randomSeed } from "./generator.tsx";
import { Markup } from "./markup.tsx";

/** What there is with no puzzle open: the games and the drafts in progress, and every kind. */
export function Home({ catalogue }: { catalogue: Catalogue }) {
  const [grade = ""] = catalogue.grades;
  const [sets, setSets] = useState(false);
  const begin = ({ name, size, canGenerate, example }: KindInfo) => {
    if (sets) return beginBlank(name, size);
    if (!canGenerate) return workspace.openSource({ kind: name, text: example ?? "" }, "push");
    return workspace.generate({ kind: name, size, grade, seed: randomSeed(), options: [] }, "push");
  };
  return (
    <section class="home">
      <Games kinds={catalogue.kinds} />
      <Boards kinds={catalogue.kinds} />
      <DraftList />
      <h2>Begin a puzzle</h2>
      <div class="row purpose">
        <button aria-pressed={!sets} onClick={() => setSets(false)}>
          To play
        </button>
        <button aria-pressed={sets} onClick={() => setSets(true)}>
          To set myself
        </button>
      </div>
      <div class="tiles">
        {catalogue.kinds.map((kind) => (
          <button
            key={kind.name}
            class="tile"
            title={kind.rules}
            onClick={() => void begin(kind).catch((error: unknown) => workspace.fail(messageOf(error)))}
          >
            <ExamplePicture kind={kind} />
            {kind.title}
          </button>
        ))}
      </div>
    </section>
  );
}

function loadGames(): { games: SavedGame[]; faults: string[] } {
  try {
    return { games: savedGames(), faults: [] };
  } catch (error) {
    return { games: [], faults: [`Games are not saved: ${storageFault(error)}`] };
  }
}

function Games({ kinds }: { kinds: KindInfo[] }) {
  const [{ games, faults }, setStored] = useState(loadGames);
  const discard = ({ key }: SavedGame) => {
    if (!confirm("Discard your entries in this game? That cannot be undone.")) return;
    localStorage.removeItem(key);
    setStored(loadGames());
  };
  if (games.length === 0) return <Faults messages={faults} />;
  return (
    <>
      <h2>Your games</h2>
      <div class="tiles games">
        {games.map((game) => (
          <div key={game.key}>
            <GameTile game={game} title={kinds.find(({ name }) => name === game.source.kind)?.title} />
            <button onClick={() => discard(game)}>Discard</button>
          </div>
        ))}
      </div>
    </>
  );
}

function GameTile({ game: { source, entries }, title }: { game: SavedGame; title: string | undefined }) {
  const thumbnail = useDrawing(source, (cpz) => cpz.thumbnail(source, entries));
  return (
    <button class="tile" onClick={() => void workspace.openSource(source, "push")}>
      <Picture drawing={thumbnail} />
      {title ?? source.kind}
      <small>
        {[source.recipe && `${source.recipe.grade}, seed ${source.recipe.seed}`, thumbnail?.isFinished && "finished"]
          .filter(Boolean)
          .join(", ")}
      </small>
    </button>
  );
}

/** The boards that are being set, the latest first. */
function Boards({ kinds }: { kinds: KindInfo[] }) {
  const boards = [...drafts.value].filter(([, draft]) => draft.isSetting).toReversed();
  if (boards.length === 0) return null;
  return (
    <>
      <h2>Boards that you are setting</h2>
      <div class="tiles boards">
        {boards.map(([key, { kind, text }]) => (
          <div key={key}>
            <BoardTile
              draftKey={key}
              source={{ kind: kind ?? "", text }}
              title={kinds.find(({ name }) => name === kind)?.title}
            />
            <button onClick={() => confirm("Discard this board? That cannot be undone.") && setDraft(key, undefined)}>
              Discard
            </button>
          </div>
        ))}
      </div>
    </>
  );
}

function BoardTile({ draftKey, source, title }: { draftKey: string; source: Source; title: string | undefined }) {
  const design = useDrawing(source, (cpz) => cpz.design(source, "none"));
  return (
    <button class="tile" onClick={() => void workspace.openToSet(source, "push", draftKey)}>
      <Picture drawing={design} />
      {title ?? source.kind}
    </button>
  );
}

function ExamplePicture({ kind }: { kind: KindInfo }) {
  const source = { kind: kind.name, text: kind.example ?? "" };
  return <Picture drawing={useDrawing(source, (cpz) => cpz.thumbnail(source, []))} />;
}

/** The picture of a puzzle, once it is drawn. One that cannot be drawn gives its message only when it is opened. */
function useDrawing<T>({ kind, text }: Source, draw: Call<T>): T | undefined {
  const [drawing, setDrawing] = useState<T>();
  useEffect(() => {
    renderer.call(draw).then(setDrawing, () => setDrawing(undefined));
  }, [kind, text]);
  return drawing;
}

function Picture({ drawing }: { drawing: Pick<Thumbnail, "svg" | "viewBox"> | undefined }) {
  return (
    <svg class="paper" viewBox={drawing?.viewBox.join(" ")} aria-hidden>
      <Markup svg={drawing?.svg ?? ""} />
    </svg>
  );
}
