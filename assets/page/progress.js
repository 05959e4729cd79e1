// The tester's record of this collection. Each change is applied to whatever is stored by then, so tabs never
// overwrite each other.

/** @import { Level } from "./content.js" */
import { content, levelsByKey } from "./content.js";
import { replay } from "./rules.js";
import { fieldsOf, parseFields, readStored, writeStored } from "./storage.js";

export const LONGEST_NAME = 100;
export const LONGEST_COMMENT = 2000;
export const RATINGS = [1, 2, 3, 4, 5];
const TESTER_BYTES = 8;
const PROGRESS_KEY = `songshu-progress-1:${JSON.stringify([content.title, content.author])}`;

/**
 * @typedef {object} Attempt
 * @property {string} moves As in a report, without spaces. Empty while the tester only thinks.
 * @property {number} seconds
 */

/**
 * @typedef {object} LevelRecord
 * @property {Attempt[]} attempts They are only ever added to, so a place among them names one for good.
 * @property {number | null} underWay The place of the attempt that the next visit continues.
 * @property {number | null} fewestMoves Null until the level is solved.
 * @property {number | null} rating
 * @property {string} comment
 */

/**
 * @typedef {object} TesterRecord
 * @property {string} tester
 * @property {string} name
 * @property {string} comment
 * @property {Record<string, LevelRecord>} levels By key. Those of boards that this page lacks are kept unread.
 */

/**
 * Half of a surrogate pair would make the report invalid Unicode.
 * @param {unknown} value
 * @param {number} longest
 */
export function cleanText(value, longest) {
  if (typeof value !== "string") return "";
  return [...value.replace(/\p{Surrogate}/gu, "")].slice(0, longest).join("");
}

function newTester() {
  const bytes = crypto.getRandomValues(new Uint8Array(TESTER_BYTES));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Keeps what is sound of a stored record. Every attempt is replayed, and cut at its first illegal move.
 * @param {Level} level
 * @param {unknown} stored
 */
function soundLevelRecord(level, stored) {
  const { attempts, underWay, rating, comment } = fieldsOf(stored);
  /** @type {LevelRecord} */
  const record = {
    attempts: [],
    underWay: null,
    fewestMoves: null,
    rating: RATINGS.find((known) => known === rating) ?? null,
    comment: cleanText(comment, LONGEST_COMMENT),
  };
  for (const [place, attempt] of (Array.isArray(attempts) ? attempts : []).entries()) {
    const { moves, seconds } = fieldsOf(attempt);
    const { position, steps, legalMoves } = replay(level, typeof moves === "string" ? moves : "");
    const isTime = typeof seconds === "number" && seconds >= 0 && seconds <= Number.MAX_SAFE_INTEGER;
    record.attempts.push({ moves: legalMoves, seconds: isTime ? seconds : 0 });
    if (position.isSolved()) noteWin(record, steps.length);
    else if (place === underWay) record.underWay = place;
  }
  return record;
}

/**
 * @param {string | null} text
 * @returns {TesterRecord}
 */
function soundRecord(text) {
  const { tester, name, comment, levels } = parseFields(text);
  const records = fieldsOf(levels);
  for (const [key, stored] of Object.entries(records)) {
    const level = levelsByKey.get(key);
    if (level) records[key] = soundLevelRecord(level, stored);
  }
  return {
    tester: typeof tester === "string" && /^[0-9a-f]{16}$/.test(tester) ? tester : newTester(),
    name: cleanText(name, LONGEST_NAME),
    comment: cleanText(comment, LONGEST_COMMENT),
    levels: /** @type {Record<string, LevelRecord>} */ (records),
  };
}

/**
 * @param {LevelRecord} record
 * @param {number} moveCount
 */
export function noteWin(record, moveCount) {
  record.fewestMoves = Math.min(record.fewestMoves ?? moveCount, moveCount);
}

class Progress {
  /** What the browser held when this tab last read or wrote it. */
  #stored = readStored(PROGRESS_KEY);
  record = soundRecord(this.#stored);
  /** Whether the browser holds all of `record`. */
  isSaved = true;
  /** Called after each change. */
  onChange = () => {};

  /** Takes in what other tabs have stored, unless that would lose what this one could not store. */
  refresh() {
    const stored = readStored(PROGRESS_KEY);
    if (!this.isSaved || stored === this.#stored) return;
    this.#stored = stored;
    this.record = soundRecord(stored);
  }

  /** @param {(record: TesterRecord) => void} apply */
  change(apply) {
    this.refresh();
    apply(this.record);
    const text = JSON.stringify(this.record);
    const wouldOverwrite = readStored(PROGRESS_KEY) !== this.#stored;
    this.isSaved = !wouldOverwrite && writeStored(PROGRESS_KEY, text);
    if (this.isSaved) this.#stored = text;
    this.onChange();
  }

  /**
   * @param {Level} level
   * @param {(record: LevelRecord) => void} apply
   */
  changeLevel(level, apply) {
    this.change(({ levels }) => {
      levels[level.key] = this.of(level);
      apply(levels[level.key]);
    });
  }

  /** Forgets everything, and becomes a new tester. */
  delete() {
    this.#stored = readStored(PROGRESS_KEY);
    this.change((record) => Object.assign(record, soundRecord(null)));
  }

  /** @param {Level} level */
  of(level) {
    return this.record.levels[level.key] ?? soundLevelRecord(level, null);
  }

  /** @param {Level} level */
  isSolved(level) {
    return typeof this.record.levels[level.key]?.fewestMoves === "number";
  }

  /** @param {Level} level */
  hasGameUnderWay(level) {
    const { attempts, underWay } = this.of(level);
    return underWay !== null && attempts[underWay].moves !== "";
  }

  solvedCount() {
    return content.levels.filter((level) => this.isSolved(level)).length;
  }
}

export const progress = new Progress();
