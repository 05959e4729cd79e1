// The board on show. It has a position of its own, which catches up with the game's step by step, so that drawing
// never delays or drops a move.

/** @import { Game } from "./game.js" */
/** @import { Placement, Pose } from "./painter.js" */
import { element, prefersStillness, typedElement } from "./dom.js";
import { fittingSide, Painter } from "./painter.js";
import { floorOf } from "./routes.js";
import { isPush, NO_CELL, OFFSETS, Position } from "./rules.js";

/** One step alone. Several take longer, but not in proportion. */
const STEP_MS = 120;
const LONGEST_LAG_MS = 1500;
/** In CSS pixels, as are the sizes below. */
const LARGEST_CELL = 72;
const LARGEST_TILE = 120;
/** A cell of the close view, which follows the squirrel. */
const CLOSE_CELL = 28;
/** A board whose cells would be smaller than this opens in the close view. */
const LEAST_PLAYABLE_CELL = 9;
/** The close view is offered for cells smaller than this. */
const LEAST_EASY_CELL = 24;

/**
 * Where a board of `length` begins in a view of `room`: in the middle if it fits, and else with `focus` as near the
 * middle as the board's ends and a `margin` beyond them allow.
 * @param {number} room
 * @param {number} length
 * @param {number} focus
 * @param {number} margin
 */
function boardOffset(room, length, focus, margin) {
  if (length <= room) return Math.round((room - length) / 2);
  return Math.round(Math.min(margin, Math.max(room - length - margin, room / 2 - focus)));
}

export class BoardView {
  #canvas = typedElement("board-canvas", HTMLCanvasElement);
  /** @type {Pose | null} */
  #pose = null;
  /** @type {Placement} */
  #placement = { side: 0, left: 0, top: 0 };
  /** The steps still to show. @type {{ step: string, isUndo: boolean }[]} */
  #queue = [];
  /** How far the first of them has got, from 0 to 1. */
  #share = 0;
  #stepMs = STEP_MS;
  /** Null while no frame is asked for. @type {number | null} */
  #lastFrameMs = null;
  /** Null until the tester chooses. @type {boolean | null} */
  #wantsClose = null;
  /** Called when the view has caught up, or has a new size. */
  onSettled = () => {};

  constructor() {
    const resize = () => {
      const { width, height } = this.#canvas.getBoundingClientRect();
      this.#canvas.width = Math.round(width * devicePixelRatio);
      this.#canvas.height = Math.round(height * devicePixelRatio);
      this.paint();
      this.onSettled();
    };
    new ResizeObserver(resize).observe(element("board"));
    // Moving to another screen can change the pixel ratio alone.
    addEventListener("resize", resize);
  }

  /**
   * Shows the game's position at once.
   * @param {Game} game
   * @param {boolean} keepsZoom
   */
  show({ level, steps }, keepsZoom) {
    const position = new Position(level);
    const floor = floorOf(position);
    const directions = steps.map((step) => step.toLowerCase());
    for (const direction of directions) position.step(direction);
    this.#pose = { position, floor, facing: directions.pop() ?? null, motion: null };
    this.#queue = [];
    this.#share = 0;
    if (!keepsZoom) this.#wantsClose = null;
    this.paint();
  }

  /**
   * @param {string[]} steps
   * @param {boolean} isUndo
   */
  animate(steps, isUndo) {
    if (steps.length === 0) return;
    for (const step of steps) this.#queue.push({ step, isUndo });
    if (prefersStillness()) {
      this.#advance(Number.POSITIVE_INFINITY);
      return;
    }
    const backlog = this.#queue.length;
    const catchUpMs = Math.min(STEP_MS * Math.sqrt(backlog), LONGEST_LAG_MS);
    this.#stepMs = catchUpMs / backlog;
    if (this.#lastFrameMs !== null) return;
    this.#lastFrameMs = performance.now();
    requestAnimationFrame(() => this.#nextFrame());
  }

  /**
   * Whether the view has caught up with a game that is at `position`.
   * @param {Position} position
   */
  isShowing(position) {
    return this.#isSettled() && this.#pose?.position.mover === position.mover;
  }

  #isSettled() {
    return this.#queue.length === 0;
  }

  canZoom() {
    return this.#pose?.position.kind !== "tiles" && this.#fittingCell() < LEAST_EASY_CELL;
  }

  isClose() {
    return this.canZoom() && (this.#wantsClose ?? this.#fittingCell() < LEAST_PLAYABLE_CELL);
  }

  toggleZoom() {
    this.#wantsClose = !this.isClose();
    this.paint();
  }

  /**
   * The cell at a point of the window, or NO_CELL.
   * @param {number} x
   * @param {number} y
   */
  cellAt(x, y) {
    const bounds = this.#canvas.getBoundingClientRect();
    const { side, left, top } = this.#placement;
    const column = Math.floor(((x - bounds.left) * devicePixelRatio - left) / side);
    const row = Math.floor(((y - bounds.top) * devicePixelRatio - top) / side);
    return this.#pose?.position.cellAt(column, row) ?? NO_CELL;
  }

  paint() {
    const pose = this.#pose;
    if (!pose) return;
    const current = this.#queue[0];
    if (!current) {
      this.#paintPose(pose);
      return;
    }
    // An undo is its step played backwards, from the position before that step.
    const { step, isUndo } = current;
    const direction = step.toLowerCase();
    const motion = { direction, isPush: isPush(step), share: isUndo ? 1 - this.#share : this.#share };
    if (isUndo) pose.position.stepBack(step);
    this.#paintPose({ ...pose, facing: direction, motion });
    if (isUndo) pose.position.step(direction);
  }

  /** @param {Pose} pose */
  #paintPose(pose) {
    const { position, motion } = pose;
    const canvas = this.#canvas;
    const largest = Math.round((position.kind === "tiles" ? LARGEST_TILE : LARGEST_CELL) * devicePixelRatio);
    const close = Math.round(CLOSE_CELL * devicePixelRatio);
    const side = this.isClose() ? close : Math.min(largest, fittingSide(position, canvas));
    const [columns, rows] = motion ? OFFSETS[motion.direction].map((offset) => offset * motion.share) : [0, 0];
    const focusX = (position.columnOf(position.mover) + columns + 0.5) * side;
    const focusY = (position.rowOf(position.mover) + rows + 0.5) * side;
    const left = boardOffset(canvas.width, position.width * side, focusX, side / 2);
    const top = boardOffset(canvas.height, position.height * side, focusY, side / 2);
    this.#placement = { side, left, top };
    new Painter(canvas, pose, this.#placement).paint();
  }

  /** The side of a cell, in CSS pixels, when the whole board shows. */
  #fittingCell() {
    return this.#pose ? fittingSide(this.#pose.position, this.#canvas) / devicePixelRatio : LARGEST_CELL;
  }

  #nextFrame() {
    const now = performance.now();
    this.#advance((now - (this.#lastFrameMs ?? now)) / this.#stepMs);
    this.#lastFrameMs = this.#isSettled() ? null : now;
    if (!this.#isSettled()) requestAnimationFrame(() => this.#nextFrame());
  }

  /** @param {number} stepCount It may have a fraction. */
  #advance(stepCount) {
    const pose = this.#pose;
    if (!pose) return;
    this.#share += stepCount;
    const finished = this.#queue.splice(0, Math.floor(this.#share));
    for (const { step, isUndo } of finished) {
      pose.facing = step.toLowerCase();
      if (isUndo) pose.position.stepBack(step);
      else pose.position.step(pose.facing);
    }
    this.#share = this.#isSettled() ? 0 : this.#share - finished.length;
    this.paint();
    if (this.#isSettled()) this.onSettled();
  }
}
