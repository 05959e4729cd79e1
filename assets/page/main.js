// Joins the parts: which level is on show, what each action does, and what the page says of the game.

/** @import { Level } from "./content.js" */
/** @import { Actions } from "./input.js" */
import { loadArt } from "./art.js";
import { BoardView } from "./board-view.js";
import { clearConfetti, throwConfetti } from "./confetti.js";
import { content } from "./content.js";
import { element, enable, onClick, typedElement } from "./dom.js";
import { Feedback } from "./feedback.js";
import { Game } from "./game.js";
import { listenToKeys, listenToPointer } from "./input.js";
import { LevelList } from "./level-list.js";
import { paintWhole } from "./painter.js";
import { progress } from "./progress.js";
import { setUpReportPanel, updateReportPanel } from "./report-panel.js";
import { routeTo } from "./routes.js";
import { BLANK, isPush, NO_CELL, OPPOSITE, Position } from "./rules.js";
import { levelName, setUpSettings, words } from "./settings.js";
import { sheets } from "./sheets.js";

/** The first unsolved level, unless this is a reload in the middle of a game. */
function openingLevel() {
  const reloaded = content.levels.find((level) => level.number === history.state?.level);
  if (reloaded && progress.hasGameUnderWay(reloaded)) return reloaded;
  return content.levels.find((level) => !progress.isSolved(level)) ?? content.levels[0];
}

/** @param {Level} level */
function rememberForReload(level) {
  try {
    history.replaceState({ level: level.number }, "");
  } catch {
    // Some embedded browsers have no history. A reload then opens the first unsolved level.
  }
}

let game = new Game(openingLevel());
const view = new BoardView();
const list = new LevelList(chooseLevel);
const feedback = new Feedback(() => game.level);

/** @param {number} distance */
function levelAway(distance) {
  return content.levels[content.levels.indexOf(game.level) + distance];
}

/** The search goes round from the last level to the first. */
function nextUnsolved() {
  const place = content.levels.indexOf(game.level);
  const others = [...content.levels.slice(place + 1), ...content.levels.slice(0, place)];
  return others.find((level) => !progress.isSolved(level));
}

/** Once all are solved, it is simply the one that follows, if any. */
function levelAfterWin() {
  return nextUnsolved() ?? levelAway(1);
}

/** The clock runs only while the board can be seen. */
function updateClock() {
  game.setActive(!document.hidden && !sheets.isOpen());
}

/** @param {Level} level */
function openLevel(level) {
  game.setActive(false);
  const isSameLevel = level === game.level;
  game = new Game(level);
  view.show(game, isSameLevel);
  clearConfetti();
  showLevel();
  list.reveal(level);
  rememberForReload(level);
  updateClock();
}

/** @param {Level} level */
function chooseLevel(level) {
  openLevel(level);
  sheets.close();
  element("board").focus();
}

/** @param {string[]} directions */
function makeMoves(directions) {
  view.animate(game.move(directions), false);
}

/** @type {Actions} */
const gameActions = {
  move(heading) {
    // Moves are the blank's, so a tile goes the other way.
    makeMoves([game.level.kind === "tiles" ? OPPOSITE[heading] : heading]);
  },
  tap(x, y) {
    const cell = view.cellAt(x, y);
    if (cell !== NO_CELL) makeMoves(routeTo(game.position, cell));
  },
  undo() {
    const step = game.undo();
    if (step) view.animate([step], true);
  },
  restart() {
    game.abandon();
    chooseLevel(game.level);
  },
  goOn() {
    const level = game.isWon ? levelAfterWin() : undefined;
    if (level) chooseLevel(level);
  },
};

/** What changes only with the level, the language or the theme. */
function showLevel() {
  const { level } = game;
  const hasOwnAuthor = level.author !== "" && level.author !== content.author;
  const isTouched = matchMedia("(pointer: coarse)").matches;
  element("level-title").textContent = levelName(level);
  element("level-author").textContent = hasOwnAuthor ? words().by(level.author) : "";
  element("level-remark").textContent = words().task[level.kind];
  element("advice").textContent = (isTouched ? words().touchAdvice : words().keyAdvice)[level.kind];
  element("announcement").textContent = levelName(level);
  element("push-count").hidden = level.kind !== "sokoban";
  element("goal").hidden = level.kind !== "tiles";
  enable("previous", levelAway(-1) !== undefined);
  enable("following", levelAway(1) !== undefined);
}

function showGoal() {
  if (game.level.kind !== "tiles") return;
  const goal = new Position(game.level);
  goal.cells = goal.goal;
  const canvas = typedElement("goal-board", HTMLCanvasElement);
  const tiles = Array.from(goal.cells, (tile) => (tile === BLANK ? "x" : tile));
  canvas.setAttribute("aria-label", `${words().labels.goal}: ${tiles.join(" ")}`);
  paintWhole(canvas, goal);
}

/** @param {number} seconds */
function clockTime(seconds) {
  const whole = Math.floor(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} pushCount */
function showWin(pushCount) {
  const isAll = content.levels.length > 1 && !nextUnsolved();
  const headline = isAll ? words().wonAll : words().won;
  const pushes = game.level.kind === "sokoban" ? [words().pushCount(pushCount)] : [];
  const figures = [words().moveCount(game.steps.length), ...pushes, clockTime(game.seconds)].join(" · ");
  element("win-headline").textContent = headline;
  element("win-figures").textContent = figures;
  element("announcement").textContent = `${headline} ${figures}`;
  element("go-on").hidden = !levelAfterWin();
  if (element("win").hidden) throwConfetti();
}

/** What a move or any other change of the record can change. */
function showGame() {
  const pushCount = game.steps.filter(isPush).length;
  element("moves").textContent = String(game.steps.length);
  element("pushes").textContent = String(pushCount);
  enable("undo", game.steps.length > 0 && !game.isWon);
  element("zoom").hidden = !view.canZoom();
  element("zoom").setAttribute("aria-pressed", String(view.isClose()));
  element("storage-warning").hidden = progress.isSaved;
  // The card waits for the squirrel to arrive.
  const showsWin = game.isWon && view.isShowing(game.position);
  if (showsWin) showWin(pushCount);
  element("win").hidden = !showsWin;
  element("controls").hidden = showsWin;
  // When nothing is left to play, the report is the next step.
  element("download").classList.toggle("primary", progress.solvedCount() === content.levels.length);
  showGoal();
  list.update();
  feedback.update();
  updateReportPanel();
}

function showEverything() {
  showLevel();
  list.rebuild();
  view.paint();
  showGame();
}

/** @param {boolean} followsGame Whether to take up what another tab has played in this attempt. */
function catchUpWithOtherTabs(followsGame) {
  progress.refresh();
  const isStale = game.isDeleted() || (followsGame && game.isOvertaken());
  if (isStale) openLevel(game.level);
  showGame();
}

function listenToButtons() {
  onClick("undo", gameActions.undo);
  onClick("restart", gameActions.restart);
  onClick("play-again", gameActions.restart);
  onClick("go-on", gameActions.goOn);
  onClick("previous", () => openLevel(levelAway(-1)));
  onClick("following", () => openLevel(levelAway(1)));
  onClick("zoom", () => {
    view.toggleZoom();
    showGame();
  });
  onClick("open-levels", () => {
    sheets.toggle("levels");
    list.reveal(game.level);
  });
}

function listenToBrowser() {
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) catchUpWithOtherTabs(true);
    updateClock();
  });
  addEventListener("storage", () => catchUpWithOtherTabs(false));
  addEventListener("pagehide", () => game.setActive(false));
  addEventListener("resize", () => {
    const isListBesideBoard = element("open-levels").offsetParent === null;
    if (isListBesideBoard && sheets.isOpen("levels")) sheets.close();
  });
}

element("no-script").remove();
element("app").hidden = false;
setUpSettings(showEverything);
setUpReportPanel(updateClock, () => chooseLevel(content.levels[0]));
listenToKeys(gameActions, () => !sheets.isOpen());
listenToPointer(gameActions);
listenToButtons();
listenToBrowser();
progress.onChange = showGame;
view.onSettled = showGame;
sheets.onChange = updateClock;
chooseLevel(game.level);
loadArt().then(() => {
  showEverything();
  element("app").removeAttribute("aria-busy");
});
