// What Songshu wrote into this page. `src/webpage/content.rs` has the same types.

import { element } from "./dom.js";

/**
 * @typedef {object} Level
 * @property {string} key The same for the same board, in any export.
 * @property {number} number
 * @property {string} title
 * @property {string} author
 * @property {"sokoban" | "maze" | "tiles"} kind
 * @property {string[]} rows As in a report.
 * @property {string[]} [goal]
 */

/**
 * @typedef {object} Skin
 * @property {string[]} pictures
 * @property {Record<string, number>} pieces Places in `pictures`.
 * @property {boolean} isPixelArt
 * @property {string} floor The mean colour.
 * @property {string} wall The mean colour.
 */

/**
 * @typedef {object} Content
 * @property {string} title
 * @property {string} author
 * @property {string} copyright
 * @property {Level[]} levels Never empty.
 * @property {Record<string, string>} light Colours by name.
 * @property {Record<string, string>} dark
 * @property {Record<string, string>} sprites
 * @property {Skin | null} skin
 */

/** @type {Content} */
export const content = JSON.parse(element("content").textContent ?? "");

/** Each board once, as the first level that has it. @type {Map<string, Level>} */
export const levelsByKey = new Map();
for (const level of content.levels) {
  if (!levelsByKey.has(level.key)) levelsByKey.set(level.key, level);
}
