// Our sprites and the skin's pieces, scaled to whole device pixels.

import { content } from "./content.js";
import { contextOf } from "./dom.js";

/** Resizing the window asks for ever new sizes. */
const MOST_SCALED_PICTURES = 400;

/** By "sprite:" or "skin:" and the name. @type {Map<string, HTMLImageElement>} */
const pictures = new Map();
/** @type {Map<string, HTMLCanvasElement>} */
const scaledPictures = new Map();

/**
 * @param {string} name
 * @param {string} address
 */
function loadPicture(name, address) {
  const picture = new Image();
  return new Promise((resolve) => {
    picture.addEventListener("load", () => resolve(pictures.set(name, picture)));
    picture.src = address;
  });
}

export function loadArt() {
  const { sprites, skin } = content;
  const loading = Object.entries(sprites).map(([name, address]) => loadPicture(`sprite:${name}`, address));
  if (skin) {
    for (const [name, place] of Object.entries(skin.pieces)) {
      loading.push(loadPicture(`skin:${name}`, skin.pictures[place]));
    }
  }
  return Promise.all(loading);
}

/**
 * A picture at `side` pixels. It is empty until the picture has loaded.
 * @param {string} name
 * @param {number} side
 */
export function scaledPicture(name, side) {
  const key = `${name}@${side}`;
  const known = scaledPictures.get(key);
  if (known) return known;

  const canvas = document.createElement("canvas");
  canvas.width = side;
  canvas.height = side;
  const picture = pictures.get(name);
  if (!picture) return canvas;

  const context = contextOf(canvas);
  const isEnlargedPixelArt = name.startsWith("skin:") && content.skin?.isPixelArt && side > picture.width;
  context.imageSmoothingEnabled = !isEnlargedPixelArt;
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, side, side);
  if (scaledPictures.size >= MOST_SCALED_PICTURES) scaledPictures.clear();
  scaledPictures.set(key, canvas);
  return canvas;
}
