// The rules of the three kinds, as in `src/puzzle/rules.rs`. A cell is an index in reading order. A direction is one
// of `lurd`, and a step is a direction, in capitals for a push.

/** @import { Level } from "./content.js" */

export const WALL = 1;
export const BOX = 2;
export const TARGET = 4;
export const BLANK = 0;
export const NO_CELL = -1;
/** What an attempt has for a move undone. */
export const UNDO = "z";

export const DIRECTIONS = ["l", "u", "r", "d"];
/** Columns and rows. @type {Record<string, [number, number]>} */
export const OFFSETS = { l: [-1, 0], u: [0, -1], r: [1, 0], d: [0, 1] };
/** @type {Record<string, string>} */
export const OPPOSITE = { l: "r", u: "d", r: "l", d: "u" };
/** @type {Record<string, number>} */
const SQUARES = { "#": WALL, $: BOX, "*": BOX | TARGET, ".": TARGET, "+": TARGET };

/** @param {string} step */
export function isPush(step) {
  return step !== step.toLowerCase();
}

/** @param {string[]} rows */
function readTiles(rows) {
  const tiles = rows.join(" ").trim().split(/ +/);
  return Uint8Array.from(tiles, (tile) => (tile === "x" ? BLANK : Number(tile)));
}

export class Position {
  /**
   * The start of `level`.
   * @param {Level} level
   */
  constructor({ kind, rows, goal }) {
    this.kind = kind;
    this.height = rows.length;
    if (kind === "tiles") {
      /** Tiles' numbers, or else sets of WALL, BOX and TARGET. */
      this.cells = readTiles(rows);
      /** The squirrel's cell, or the blank's. */
      this.mover = this.cells.indexOf(BLANK);
      this.goal = goal ? readTiles(goal) : this.cells.map((_, cell, all) => (cell + 1) % all.length);
    } else {
      const signs = rows.join("");
      this.cells = Uint8Array.from(signs, (sign) => SQUARES[sign] ?? 0);
      this.mover = signs.search(/[@+]/);
      this.goal = new Uint8Array();
    }
    this.width = this.cells.length / this.height;
  }

  /** @param {number} cell */
  columnOf(cell) {
    return cell % this.width;
  }

  /** @param {number} cell */
  rowOf(cell) {
    return Math.floor(cell / this.width);
  }

  /**
   * NO_CELL past the edge.
   * @param {number} column
   * @param {number} row
   */
  cellAt(column, row) {
    const isOnBoard = column >= 0 && column < this.width && row >= 0 && row < this.height;
    return isOnBoard ? row * this.width + column : NO_CELL;
  }

  /**
   * @param {number} cell
   * @param {string} direction
   */
  neighbour(cell, direction) {
    const [columns, rows] = OFFSETS[direction];
    return this.cellAt(this.columnOf(cell) + columns, this.rowOf(cell) + rows);
  }

  /**
   * Whether any of `things` is on `cell`.
   * @param {number} cell
   * @param {number} things
   */
  has(cell, things) {
    return this.kind !== "tiles" && cell !== NO_CELL && (this.cells[cell] & things) !== 0;
  }

  /** @param {number} cell */
  isFree(cell) {
    return cell !== NO_CELL && !this.has(cell, WALL | BOX);
  }

  isSolved() {
    if (this.kind === "maze") return this.has(this.mover, TARGET);
    if (this.kind === "tiles") return this.cells.every((tile, cell) => tile === this.goal[cell]);
    const hasLooseBox = this.cells.includes(BOX);
    return !hasLooseBox;
  }

  /**
   * Makes one move, and returns its step. An illegal one changes nothing and gives null.
   * @param {string} direction
   */
  step(direction) {
    const next = this.neighbour(this.mover, direction);
    if (this.isFree(next)) {
      this.moveTo(next);
      return direction;
    }
    if (!this.has(next, BOX)) return null;
    const beyond = this.neighbour(next, direction);
    if (!this.isFree(beyond)) return null;
    this.carryBox(next, beyond);
    this.moveTo(next);
    return direction.toUpperCase();
  }

  /**
   * Takes back `step`, which must be the last one made.
   * @param {string} step
   */
  stepBack(step) {
    const direction = step.toLowerCase();
    if (isPush(step)) this.carryBox(this.neighbour(this.mover, direction), this.mover);
    this.moveTo(this.neighbour(this.mover, OPPOSITE[direction]));
  }

  /**
   * @private
   * @param {number} next
   */
  moveTo(next) {
    if (this.kind === "tiles") {
      this.cells[this.mover] = this.cells[next];
      this.cells[next] = BLANK;
    }
    this.mover = next;
  }

  /**
   * @private
   * @param {number} from
   * @param {number} to
   */
  carryBox(from, to) {
    this.cells[from] &= ~BOX;
    this.cells[to] |= BOX;
  }
}

/**
 * Plays an attempt's letters up to a win or the first illegal one. `steps` are those that were not undone.
 * @param {Level} level
 * @param {string} moves
 */
export function replay(level, moves) {
  const position = new Position(level);
  /** @type {string[]} */
  const steps = [];
  let played = 0;
  for (const letter of moves) {
    if (position.isSolved()) break;
    if (letter === UNDO) {
      const undone = steps.pop();
      if (!undone) break;
      position.stepBack(undone);
    } else {
      const direction = letter.toLowerCase();
      const step = DIRECTIONS.includes(direction) ? position.step(direction) : null;
      if (!step) break;
      if (step !== letter) {
        position.stepBack(step);
        break;
      }
      steps.push(step);
    }
    played += 1;
  }
  return { position, steps, legalMoves: moves.slice(0, played) };
}
