// One attempt at a level: its position and its active time. It writes both into the record as they change.

/** @import { Level } from "./content.js" */
/** @import { LevelRecord } from "./progress.js" */
import { noteWin, progress } from "./progress.js";
import { replay, UNDO } from "./rules.js";

const LONGEST_PAUSE_MS = 3 * 60 * 1000;

/** Measures active time from the clock alone, so nothing ticks. */
class Stopwatch {
  /** Null while it is stopped. @type {number | null} */
  #since = null;
  /** How much of the pause since the last action has been counted. */
  #pauseMs = 0;

  /** The seconds since it was last asked. */
  take() {
    if (this.#since === null) return 0;
    const now = performance.now();
    const counted = Math.min(now - this.#since, LONGEST_PAUSE_MS - this.#pauseMs);
    this.#since = now;
    this.#pauseMs += counted;
    return Math.round(counted) / 1000;
  }

  noteAction() {
    this.#pauseMs = 0;
  }

  /** @param {boolean} isRunning */
  setRunning(isRunning) {
    this.#since = isRunning ? (this.#since ?? performance.now()) : null;
  }
}

export class Game {
  #stopwatch = new Stopwatch();
  #tester = progress.record.tester;
  /** Its place among the level's attempts, once it has one. @type {number | null} */
  #place;

  /**
   * Continues the attempt that is under way at `level`, or begins one.
   * @param {Level} level
   */
  constructor(level) {
    const { attempts, underWay } = progress.of(level);
    const attempt = underWay === null ? { moves: "", seconds: 0 } : attempts[underWay];
    const { position, steps } = replay(level, attempt.moves);
    this.#place = underWay;
    this.level = level;
    this.position = position;
    /** The steps that were not undone. */
    this.steps = steps;
    this.moves = attempt.moves;
    this.seconds = attempt.seconds;
    this.isWon = false;
  }

  /**
   * Moves until a win or an illegal move, and returns the steps made.
   * @param {string[]} directions
   */
  move(directions) {
    const made = [];
    for (const direction of directions) {
      const step = this.isWon ? null : this.position.step(direction);
      if (!step) break;
      made.push(step);
      this.steps.push(step);
      this.isWon = this.position.isSolved();
    }
    if (made.length > 0) this.#record(made.join(""));
    return made;
  }

  /** Returns the step that it took back, if any. */
  undo() {
    const step = this.isWon ? undefined : this.steps.pop();
    if (!step) return null;
    this.position.stepBack(step);
    this.#record(UNDO);
    return step;
  }

  /** Ends the attempt, so that the level's next game is a new one. One with no moves goes on, and keeps its time. */
  abandon() {
    this.setActive(false);
    if (this.moves === "") return;
    progress.changeLevel(this.level, (record) => {
      if (record.underWay === this.#place) record.underWay = null;
    });
  }

  /**
   * Records the time so far, and starts or stops the clock.
   * @param {boolean} isActive
   */
  setActive(isActive) {
    if (this.isWon) return;
    this.#record("");
    this.#stopwatch.setRunning(isActive);
  }

  /** Whether the record was deleted since this game began. */
  isDeleted() {
    return this.#tester !== progress.record.tester;
  }

  /** Whether another tab has played on in this attempt. */
  isOvertaken() {
    return this.#place !== null && !this.#ownAttempt(progress.of(this.level));
  }

  /** @param {LevelRecord} record */
  #ownAttempt({ attempts }) {
    const attempt = this.#place === null ? undefined : attempts[this.#place];
    return attempt?.moves === this.moves ? attempt : undefined;
  }

  /**
   * Adds `letters` and the time since the last call. If another tab has played on in the attempt, a move continues
   * it as a new one, and mere time is dropped.
   * @param {string} letters
   */
  #record(letters) {
    const seconds = this.#stopwatch.take();
    const isAction = letters !== "";
    if (isAction) this.#stopwatch.noteAction();
    this.seconds += seconds;
    progress.changeLevel(this.level, (record) => {
      let attempt = this.#ownAttempt(record);
      if (!attempt) {
        const isFirstThought = this.#place === null && record.underWay === null && !this.isDeleted();
        if (!isAction && !isFirstThought) return;
        attempt = { moves: "", seconds: 0 };
        this.#place = record.attempts.push(attempt) - 1;
        record.underWay = this.#place;
      }
      this.moves += letters;
      attempt.moves = this.moves;
      attempt.seconds = Math.max(attempt.seconds, this.seconds);
      if (isAction) record.underWay = this.isWon ? null : this.#place;
      if (this.isWon) noteWin(record, this.steps.length);
    });
  }
}
