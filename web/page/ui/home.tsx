import type { Catalogue, KindInfo, Source, Thumbnail } from "cpz";
import { useEffect, useState } from "preact/hooks";
import { messageOf, renderer } from "../engine.ts";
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
  const thumbnail = useThumbnail(source, entries);
  return (
    <button class="tile" onClick={() => void workspace.openSource(source, "push")}>
      <Picture thumbnail={thumbnail} />
      {title ?? source.kind}
      <small>
        {[source.recipe && `${source.recipe.grade}, seed ${source.recipe.seed}`, thumbnail?.isFinished && "finished"]
          .filter(Boolean)
          .join(", ")}
      </small>
    </button>
  );
}

function ExamplePicture({ kind }: { kind: KindInfo }) {
  return <Picture thumbnail={useThumbnail({ kind: kind.name, text: kind.example ?? "" }, [])} />;
}

/** The picture of a puzzle, once it is drawn. One that cannot be drawn gives its message only when it is opened. */
function useThumbnail({ kind, text }: Source, entries: string[]): Thumbnail | undefined {
  const [thumbnail, setThumbnail] = useState<Thumbnail>();
  useEffect(() => {
    renderer.call((cpz) => cpz.thumbnail({ kind, text }, entries)).then(setThumbnail, () => setThumbnail(undefined));
  }, [kind, text]);
  return thumbnail;
}

function Picture({ thumbnail }: { thumbnail: Thumbnail | undefined }) {
  return (
    <svg class="paper" viewBox={thumbnail?.viewBox.join(" ")} aria-hidden>
      <Markup svg={thumbnail?.svg ?? ""} />
    </svg>
  );
}
