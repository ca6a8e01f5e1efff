import type { Catalogue } from "cpz";
import { useEffect, useLayoutEffect } from "preact/hooks";
import * as workspace from "../workspace.ts";
import type { Game } from "../play/game.ts";
import { Keyboard } from "../play/keyboard.ts";
import * as setter from "../set/setter.ts";
import { BOARD_ID, BoardView, focusBoard } from "./board.tsx";
import { Busy } from "./busy.tsx";
import { Controls } from "./controls.tsx";
import { Editor } from "./editor.tsx";
import { Generator } from "./generator.tsx";
import { Help } from "./help.tsx";
import { Home } from "./home.tsx";
import { LiveVerdict } from "./live-verdict.tsx";
import { Palette } from "./palette.tsx";
import { SettingBoard } from "./setting-board.tsx";
import { SettingControls, SettingTools } from "./setting-tools.tsx";
import { Share } from "./share.tsx";
import { Status } from "./status.tsx";

/** The keys of a game work everywhere but in the panels with forms, where only Escape does. Returns how to stop. */
function listenToKeys(game: Game): () => void {
  const keyboard = new Keyboard(game);
  const onKeyDown = (event: KeyboardEvent) => {
    const { target, key } = event;
    if (!(target instanceof Element)) return;
    const isInHelp = target.closest(".help") !== null;
    if (target.closest("aside") && !isInHelp && key !== "Escape") return;
    // With nothing in focus, the arrows scroll the page.
    if (target === document.body && key.startsWith("Arrow")) return;
    if (!keyboard.press(event, target.id === BOARD_ID)) return;
    event.preventDefault();
    // Space and Enter are moves only on the board.
    if (isInHelp) focusBoard();
  };
  const listening = new AbortController();
  addEventListener("keydown", onKeyDown, { signal: listening.signal });
  addEventListener("keyup", ({ key }) => key === "Shift" && keyboard.endStroke(), { signal: listening.signal });
  return () => listening.abort();
}

/** Scrolls to the top, or as far from there as the board needs. A message about the text is not scrolled away from. */
function showBoard(): void {
  if (workspace.faults.value.length > 0 || workspace.puzzles.value.length !== 1) return;
  scrollTo(0, 0);
  document.querySelector(".table")?.scrollIntoView({ block: "nearest" });
}

export function App({ catalogue }: { catalogue: Catalogue }) {
  const isSetting = workspace.isSetting.value;
  const design = setter.design.value;
  const game = workspace.game.value;
  const played = isSetting ? undefined : game;
  const kindName = isSetting ? workspace.kind.value : game?.board.source.kind;
  const kind = catalogue.kinds.find(({ name }) => name === kindName);
  const isPuzzle = workspace.puzzles.value.length > 0;
  const isHome = !game && !isSetting && workspace.text.value === "";
  useLayoutEffect(() => played && listenToKeys(played), [played]);
  useEffect(() => {
    document.title = kind ? `${kind.title} - cpz` : "cpz";
  }, [kind]);
  useEffect(showBoard, [workspace.arrival.value]);

  return (
    <main class={isSetting ? "setting" : undefined}>
      <header>
        <h1>
          {kind?.title ?? "cpz"} <small>{(design?.size ?? game?.board.size)?.replace("x", " × ")}</small>
        </h1>
        {game?.recipe && (
          <p class="recipe">
            <small>
              {game.recipe.grade}, seed {game.recipe.seed}
            </small>
          </p>
        )}
        <p class="rules">{[kind?.rules, ...(game?.board.ownRules ?? [])].join(" ")}</p>
      </header>
      {isHome && <Home catalogue={catalogue} />}
      {played && (
        <>
          <section class="table">
            <BoardView game={played} />
            <Palette game={played} />
          </section>
          <section class="talk">
            <Controls game={played} />
            <Status game={played} />
          </section>
        </>
      )}
      {design && (
        <>
          <section class="table">
            <SettingBoard design={design} />
            <SettingTools design={design} />
          </section>
          <section class="talk">
            {/* The verdict comes last, so that its changes of length move no button. */}
            <SettingControls design={design} />
            {setter.isCurrent.value && <LiveVerdict />}
          </section>
        </>
      )}
      {/* The links are shown at the top, and follow the board so that Tab reaches that first. */}
      {!isHome && (
        <nav class="row">
          <a href="#">All puzzles</a>
          {isSetting ? (
            <button aria-disabled={!isPuzzle} onClick={() => isPuzzle && workspace.turnToPlaying()}>
              Play it
            </button>
          ) : (
            <button onClick={() => void setter.startSetting()}>Set clues</button>
          )}
        </nav>
      )}
      <aside tabIndex={-1}>
        {!isSetting && <Generator catalogue={catalogue} shown={kind} />}
        <Editor catalogue={catalogue} />
        {/* While a board is being set, the game may be that of an earlier state of it. */}
        <div inert={isSetting && !workspace.isBoardCurrent.value}>{game && <Share game={game} />}</div>
        {played && <Help game={played} />}
      </aside>
      <Busy />
    </main>
  );
}
