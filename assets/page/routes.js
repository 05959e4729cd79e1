// Searches over a board: the way to a cell, and which cells are inside the level.

/** @import { Position } from "./rules.js" */
import { BOX, DIRECTIONS, NO_CELL, OPPOSITE, TARGET, WALL } from "./rules.js";

const UNREACHED = -1;

/**
 * For each cell, its distance from the nearest of `starts`, or UNREACHED.
 * @param {Position} position
 * @param {number[]} starts
 * @param {number} obstacles
 */
function distancesFrom(position, starts, obstacles) {
  const distances = new Int32Array(position.cells.length).fill(UNREACHED);
  const queue = starts.filter((cell) => !position.has(cell, obstacles));
  for (const cell of queue) distances[cell] = 0;
  for (const cell of queue) {
    for (const direction of DIRECTIONS) {
      const next = position.neighbour(cell, direction);
      if (next === NO_CELL || distances[next] !== UNREACHED || position.has(next, obstacles)) continue;
      distances[next] = distances[cell] + 1;
      queue.push(next);
    }
  }
  return distances;
}

/**
 * Which cells are floor, as in `src/puzzle/inside.rs`: those that walls enclose, and those joined to a squirrel, box
 * or target.
 * @param {Position} position
 */
export function floorOf(position) {
  const cells = [...position.cells.keys()];
  if (position.kind !== "sokoban") return cells.map((cell) => !position.has(cell, WALL));
  const edge = cells.filter((cell) => DIRECTIONS.some((side) => position.neighbour(cell, side) === NO_CELL));
  const things = cells.filter((cell) => cell === position.mover || position.has(cell, BOX | TARGET));
  const fromEdge = distancesFrom(position, edge, WALL);
  const fromThings = distancesFrom(position, things, WALL);
  return cells.map((cell) => {
    const isInside = fromThings[cell] !== UNREACHED || fromEdge[cell] === UNREACHED;
    return isInside && !position.has(cell, WALL);
  });
}

/**
 * The directions that a tap on `goal` asks for: a shortest walk, one push of a box next to the squirrel, or a slide
 * of the tiles in line with the blank. Empty if it is none of these.
 * @param {Position} position
 * @param {number} goal
 */
export function routeTo(position, goal) {
  const { mover } = position;
  if (position.has(goal, BOX)) return DIRECTIONS.filter((direction) => position.neighbour(mover, direction) === goal);
  const isInLine =
    position.rowOf(goal) === position.rowOf(mover) || position.columnOf(goal) === position.columnOf(mover);
  if (position.kind === "tiles" && !isInLine) return [];

  const distances = distancesFrom(position, [mover], WALL | BOX);
  const route = [];
  let cell = goal;
  while (distances[cell] > 0) {
    const back = DIRECTIONS.filter((side) => distances[position.neighbour(cell, side)] === distances[cell] - 1)[0];
    route.push(OPPOSITE[back]);
    cell = position.neighbour(cell, back);
  }
  return route.reverse();
}
