// The report, in format version 1.

/** @import { Level } from "./content.js" */
/** @import { Attempt } from "./progress.js" */
import { levelsByKey } from "./content.js";
import { cleanText, progress } from "./progress.js";
import { collectionTitle } from "./settings.js";

const REPORT_VERSION = 1;
/** Mail programs wrap long lines, so the moves have a space after every 60 letters. */
const FULL_LINE_OF_MOVES = /.{60}(?=.)/g;
/** Two parts of this many Chinese characters fit in the 255 bytes that most file systems allow a name. */
const LONGEST_FILE_NAME_PART = 40;
const UNFIT_FOR_FILE_NAMES = /[\p{Cc}\p{Cf}\s<>:"/\\|?*]+/gu;

/** @param {Attempt} attempt */
function reportedAttempt({ moves, seconds }) {
  return { moves: moves.replace(FULL_LINE_OF_MOVES, "$& "), seconds: Math.round(seconds * 10) / 10 };
}

/** @param {Level} level */
function reportedLevel(level) {
  const { number, title, kind, rows, goal } = level;
  const record = progress.of(level);
  const attempts = record.attempts.filter(({ moves }) => moves !== "").map(reportedAttempt);
  return { number, title, kind, rows, goal, rating: record.rating ?? undefined, comment: record.comment, attempts };
}

export function reportedLevels() {
  const levels = [...levelsByKey.values()].map(reportedLevel);
  return levels.filter(({ attempts, rating, comment }) => attempts.length > 0 || rating || comment);
}

export function reportText() {
  const { tester, name, comment } = progress.record;
  const report = {
    songshu_report: REPORT_VERSION,
    tester,
    written: Math.floor(Date.now() / 1000),
    name,
    comment,
    collection: collectionTitle(),
    levels: reportedLevels(),
  };
  return `${JSON.stringify(report, null, 2)}\n`;
}

/** @param {string} text */
function fileNamePart(text) {
  const plain = text.replace(UNFIT_FOR_FILE_NAMES, " ").replace(/^[. ]+/, "");
  return cleanText(plain, LONGEST_FILE_NAME_PART).trim();
}

export function reportFileName() {
  const parts = [collectionTitle(), progress.record.name, "report"].map(fileNamePart);
  return `${parts.filter((part) => part !== "").join("-")}.json`;
}
