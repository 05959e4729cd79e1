// Paints a position on a canvas, to look like `src/picture/scene.rs`. Constants are in cells unless they say pixels.

/** @import { Position } from "./rules.js" */
import { scaledPicture } from "./art.js";
import { content } from "./content.js";
import { contextOf } from "./dom.js";
import { floorOf } from "./routes.js";
import { BLANK, BOX, NO_CELL, OFFSETS, TARGET, WALL } from "./rules.js";
import { palette } from "./settings.js";

const WALL_RADIUS = 0.16;
const WALL_EDGE = 0.08;
const JOINT_WIDTH = 0.03;
const JOINT_OPACITY = 0.6;
/** How far the frame around the board reaches. */
const RIMS = { sokoban: 0, maze: 0.2, tiles: 0.12 };
const RIM_RADIUS = 0.2;
const TRAY_RADIUS = 0.12;
const TILE_GAP = 0.035;
const TILE_RADIUS = 0.1;
const TILE_FONT = 0.44;
const HOP = 0.05;
const TARGET_DOT = 0.5;
/** A target's ring is widened, so that it shows around the squirrel. */
const WIDE_TARGET = 1.56;
/** Smaller cells are plain colours. */
const LEAST_ART_PX = 7;
/** On smaller cells, rounded corners would only blur. */
const LEAST_DETAIL_PX = 12;
/** On smaller cells, a target's thin ring would fade into the floor. */
const LEAST_RING_PX = 20;
/** Columns and rows towards each corner, clockwise from the top left. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];

/**
 * A step under way. The position is that before the step.
 * @typedef {object} Motion
 * @property {string} direction
 * @property {boolean} isPush
 * @property {number} share From 0 to 1.
 */

/**
 * @typedef {object} Pose
 * @property {Position} position
 * @property {boolean[]} floor
 * @property {string | null} facing Null until the squirrel has moved.
 * @property {Motion | null} motion
 */

/**
 * Where the board lies on its canvas, in device pixels.
 * @typedef {object} Placement
 * @property {number} side Of a cell. It is whole unless the cells are plain colours.
 * @property {number} left
 * @property {number} top
 */

/**
 * The largest side of a cell at which the board and its rim fit `canvas`.
 * @param {Position} position
 * @param {HTMLCanvasElement} canvas
 */
export function fittingSide({ kind, width, height }, canvas) {
  const rims = 2 * RIMS[kind];
  const side = Math.min(canvas.width / (width + rims), canvas.height / (height + rims));
  return side < LEAST_ART_PX ? side : Math.floor(side);
}

/**
 * Paints all of `position` in the middle of `canvas`, which gets the size that it is shown at.
 * @param {HTMLCanvasElement} canvas
 * @param {Position} position
 */
export function paintWhole(canvas, position) {
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  const side = fittingSide(position, canvas);
  const left = Math.round((canvas.width - side * position.width) / 2);
  const top = Math.round((canvas.height - side * position.height) / 2);
  new Painter(canvas, { position, floor: floorOf(position), facing: null, motion: null }, { side, left, top }).paint();
}

export class Painter {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Pose} pose
   * @param {Placement} placement
   */
  constructor(canvas, pose, placement) {
    this.context = contextOf(canvas);
    this.pose = pose;
    this.position = pose.position;
    this.placement = placement;
    this.side = placement.side;
    this.colours = palette();
    this.skin = pose.position.kind === "tiles" ? null : content.skin;
  }

  paint() {
    const { context, position, placement } = this;
    context.resetTransform();
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.translate(placement.left, placement.top);
    if (this.side <= 0) return;
    this.#frame();
    if (position.kind === "tiles") {
      this.#tiles();
    } else if (this.side < LEAST_ART_PX) {
      this.#plainCells();
    } else {
      this.#eachVisible((cell, x, y) => (this.skin ? this.#skinGround(cell, x, y) : this.#ownGround(cell, x, y)));
      this.#eachVisible((cell, x, y) => this.#stillThings(cell, x, y));
      this.#movers();
    }
  }

  /** @param {(cell: number, x: number, y: number) => void} visit */
  #eachVisible(visit) {
    const { position, side } = this;
    const { left, top } = this.placement;
    const { width, height } = this.context.canvas;
    const firstColumn = Math.max(0, Math.floor(-left / side));
    const firstRow = Math.max(0, Math.floor(-top / side));
    const endColumn = Math.min(position.width, Math.ceil((width - left) / side));
    const endRow = Math.min(position.height, Math.ceil((height - top) / side));
    for (let row = firstRow; row < endRow; row += 1) {
      for (let column = firstColumn; column < endColumn; column += 1) {
        visit(position.cellAt(column, row), column * side, row * side);
      }
    }
  }

  /**
   * The top left of `cell`, carried `share` of the way through the motion.
   * @param {number} cell
   * @param {number} share
   */
  #place(cell, share) {
    const [columns, rows] = this.pose.motion ? OFFSETS[this.pose.motion.direction] : [0, 0];
    const x = this.#pixels(this.position.columnOf(cell) + columns * share);
    const y = this.#pixels(this.position.rowOf(cell) + rows * share);
    return [x, y];
  }

  /** The cell that the mover is entering. */
  #ahead() {
    const { position, motion } = this.pose;
    return motion ? position.neighbour(position.mover, motion.direction) : NO_CELL;
  }

  /** @param {number} cells */
  #pixels(cells) {
    return Math.round(cells * this.side);
  }

  /**
   * @param {string} colour
   * @param {number[]} rectangle Left, top, width and height, in pixels.
   * @param {number | number[]} radii In cells, for all corners or for each of CORNERS.
   */
  #block(colour, [x, y, width, height], radii = 0) {
    const { context, side } = this;
    const each = [radii].flat().map((radius) => radius * side);
    context.fillStyle = colour;
    if (context.roundRect && each.some((radius) => radius > 0)) {
      context.beginPath();
      context.roundRect(x, y, width, height, each);
      context.fill();
    } else {
      context.fillRect(x, y, width, height);
    }
  }

  /**
   * Draws a picture around the middle of the cell at `x` and `y`.
   * @param {string} name
   * @param {number} x
   * @param {number} y
   */
  #stamp(name, x, y, size = 1) {
    const margin = this.#pixels((size - 1) / 2);
    this.context.drawImage(scaledPicture(name, this.side + 2 * margin), x - margin, y - margin);
  }

  #frame() {
    const { kind, width, height } = this.position;
    const [across, down] = [this.#pixels(width), this.#pixels(height)];
    const rim = this.#pixels(RIMS[kind]);
    const colour = this.skin?.wall ?? this.colours.wall;
    if (rim > 0) this.#block(colour, [-rim, -rim, across + 2 * rim, down + 2 * rim], RIM_RADIUS);
    if (kind === "tiles") this.#block(this.colours["wall-shadow"], [0, 0, across, down], TRAY_RADIUS);
  }

  #tiles() {
    const { context, position, side, colours } = this;
    const gap = this.#pixels(TILE_GAP);
    context.font = `600 ${side * TILE_FONT}px system-ui, sans-serif`;
    context.textAlign = "center";
    const digitHeight = context.measureText("1").actualBoundingBoxAscent;
    for (const [cell, tile] of position.cells.entries()) {
      if (tile === BLANK) continue;
      const isSliding = cell === this.#ahead();
      const [x, y] = this.#place(cell, isSliding ? -(this.pose.motion?.share ?? 0) : 0);
      const isHome = position.goal[cell] === tile && !isSliding;
      this.#block(
        colours[isHome ? "tile-home" : "tile"],
        [x + gap, y + gap, side - 2 * gap, side - 2 * gap],
        TILE_RADIUS,
      );
      context.fillStyle = colours["tile-text"];
      context.fillText(String(tile), x + side / 2, y + (side + digitHeight) / 2);
    }
  }

  /** One pixel for each cell, scaled to fit. The squirrel and a maze's exit stay large enough to be found. */
  #plainCells() {
    const { context, position, colours } = this;
    const { width, height } = position;
    const opaque = (/** @type {string} */ colour) => Number.parseInt(`${colour.slice(1)}ff`, 16);
    const inks = {
      [WALL]: opaque(this.skin?.wall ?? colours.wall),
      [BOX]: opaque(colours.tile),
      [TARGET]: opaque(colours.good),
      [BOX | TARGET]: opaque(colours["tile-home"]),
    };
    const floorInk = opaque(this.skin?.floor ?? colours.floor);
    const image = new ImageData(width, height);
    const pixels = new DataView(image.data.buffer);
    position.cells.forEach((square, cell) => {
      pixels.setUint32(4 * cell, inks[square] ?? (this.pose.floor[cell] ? floorInk : 0));
    });
    const small = Object.assign(document.createElement("canvas"), { width, height });
    contextOf(small).putImageData(image, 0, 0);
    context.imageSmoothingEnabled = this.side < 2;
    context.drawImage(small, 0, 0, this.#pixels(width), this.#pixels(height));

    if (position.kind === "maze") this.#spot(position.cells.indexOf(TARGET), colours.good);
    this.#spot(position.mover, colours.accent);
  }

  /**
   * @param {number} cell
   * @param {string} colour
   */
  #spot(cell, colour) {
    const [x, y] = this.#place(cell, 0);
    const margin = Math.round((LEAST_ART_PX - this.side) / 2);
    this.#block(colour, [x - margin, y - margin, LEAST_ART_PX, LEAST_ART_PX], LEAST_ART_PX / 2 / this.side);
  }

  /**
   * Whether there is a wall so many columns and rows from `cell`. Past the edge, a rim joins the walls.
   * @param {number} cell
   * @param {number} columns
   * @param {number} rows
   */
  #isWallAt(cell, columns, rows) {
    const other = this.#shifted(cell, columns, rows);
    return other === NO_CELL ? RIMS[this.position.kind] > 0 : this.position.has(other, WALL);
  }

  /**
   * @param {number} cell
   * @param {number} columns
   * @param {number} rows
   */
  #shifted(cell, columns, rows) {
    const { position } = this;
    return position.cellAt(position.columnOf(cell) + columns, position.rowOf(cell) + rows);
  }

  /**
   * The rectangle of a cell's quarter, from the cell's top left.
   * @param {number[]} corner
   */
  #quarter([columns, rows]) {
    const half = Math.floor(this.side / 2);
    const [x, width] = columns < 0 ? [0, half] : [half, this.side - half];
    const [y, height] = rows < 0 ? [0, half] : [half, this.side - half];
    return [x, y, width, height];
  }

  /** @param {number} cell */
  #floorColour(cell) {
    const isEven = (this.position.rowOf(cell) + this.position.columnOf(cell)) % 2 === 0;
    return this.colours[isEven ? "floor" : "floor-alternate"];
  }

  /**
   * @param {number} cell
   * @param {number} x
   * @param {number} y
   */
  #ownGround(cell, x, y) {
    const { context, position, side, colours } = this;
    const { floor } = this.pose;
    if (floor[cell]) this.#block(this.#floorColour(cell), [x, y, side, side]);
    if (!position.has(cell, WALL)) return;

    /** @type {(columns: number, rows: number) => boolean} */
    const isOpen = (columns, rows) => side >= LEAST_DETAIL_PX && !this.#isWallAt(cell, columns, rows);
    const radii = CORNERS.map(([columns, rows]) => (isOpen(columns, 0) && isOpen(0, rows) ? WALL_RADIUS : 0));
    for (const [place, [columns, rows]] of CORNERS.entries()) {
      const isBesideFloor = floor[this.#shifted(cell, columns, 0)] || floor[this.#shifted(cell, 0, rows)];
      if (radii[place] === 0 || !isBesideFloor) continue;
      const [left, top, width, height] = this.#quarter([columns, rows]);
      this.#block(this.#floorColour(cell), [x + left, y + top, width, height]);
    }

    const edge = isOpen(0, 1) ? this.#pixels(WALL_EDGE) : 0;
    if (edge > 0) this.#block(colours["wall-shadow"], [x, y + side / 2, side, side / 2], [0, 0, radii[2], radii[3]]);
    this.#block(colours.wall, [x, y, side, side - edge], radii);

    // Thin lines between a Sokoban level's wall cells let them be counted.
    if (position.kind !== "sokoban") return;
    const joint = Math.max(1, this.#pixels(JOINT_WIDTH));
    context.globalAlpha = JOINT_OPACITY;
    if (this.#isWallAt(cell, -1, 0)) this.#block(colours["wall-shadow"], [x, y, joint, side]);
    if (this.#isWallAt(cell, 0, -1)) this.#block(colours["wall-shadow"], [x, y, side, joint]);
    context.globalAlpha = 1;
  }

  /**
   * @param {number} cell
   * @param {number} x
   * @param {number} y
   */
  #skinGround(cell, x, y) {
    if (this.pose.floor[cell]) this.#stamp(this.position.has(cell, TARGET) ? "skin:target" : "skin:floor", x, y);
    if (!this.position.has(cell, WALL)) return;
    for (const corner of CORNERS) {
      const tile = scaledPicture(`skin:wall-${this.#joint(cell, corner)}`, this.side);
      const [left, top, width, height] = this.#quarter(corner);
      this.context.drawImage(tile, left, top, width, height, x + left, y + top, width, height);
    }
  }

  /**
   * What a quarter of a wall joins, which picks its tile of the skin.
   * @param {number} cell
   * @param {number[]} corner
   */
  #joint(cell, [columns, rows]) {
    const joinsAcross = this.#isWallAt(cell, columns, 0);
    const joinsAlong = this.#isWallAt(cell, 0, rows);
    if (joinsAcross && joinsAlong) return this.#isWallAt(cell, columns, rows) ? "solid" : "crossing";
    if (joinsAcross) return "horizontal";
    return joinsAlong ? "vertical" : "lone";
  }

  /**
   * A cell's box unless it is moving, or else its target.
   * @param {number} cell
   * @param {number} x
   * @param {number} y
   */
  #stillThings(cell, x, y) {
    const { position, motion } = this.pose;
    const isTarget = position.has(cell, TARGET);
    if (position.has(cell, BOX) && cell !== this.#ahead()) {
      this.#stamp(`${this.skin ? "skin" : "sprite"}:box${isTarget ? "-on-target" : ""}`, x, y);
      return;
    }
    if (!isTarget || this.skin) return;
    if (position.kind === "maze") {
      this.#stamp("sprite:exit", x, y);
    } else if (cell === position.mover && !motion) {
      this.#stamp("sprite:target", x, y, WIDE_TARGET);
    } else if (this.side >= LEAST_RING_PX) {
      this.#stamp("sprite:target", x, y);
    } else {
      const dot = this.side * TARGET_DOT;
      const margin = (this.side - dot) / 2;
      this.#block(this.colours.good, [x + margin, y + margin, dot, dot], TARGET_DOT / 2);
    }
  }

  /** The squirrel, and the box that it is pushing. */
  #movers() {
    const { position, facing, motion } = this.pose;
    const share = motion?.share ?? 0;
    if (motion?.isPush) {
      const [boxX, boxY] = this.#place(this.#ahead(), share);
      this.#stamp(this.skin ? "skin:moving-box" : "sprite:box", boxX, boxY);
    }
    const [x, y] = this.#place(position.mover, share);
    if (!this.skin) {
      this.#stamp(`sprite:squirrel-${facing ?? "r"}`, x, y - this.#pixels(HOP * Math.sin(share * Math.PI)));
    } else if (motion) {
      this.#stamp(`skin:moving-player-${motion.direction}`, x, y);
    } else {
      const ending = position.has(position.mover, TARGET) ? "-on-target" : "";
      this.#stamp(facing ? `skin:player-${facing}${ending}` : `skin:player${ending}`, x, y);
    }
  }
}
