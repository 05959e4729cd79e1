// Keys, swipes and taps, turned into the game's actions.

import { element } from "./dom.js";

/**
 * @typedef {object} Actions
 * @property {(heading: string) => void} move The way that the squirrel or a tile should go.
 * @property {(x: number, y: number) => void} tap At a point of the window.
 * @property {() => void} undo
 * @property {() => void} restart
 * @property {() => void} goOn
 */

/** In CSS pixels. Anything shorter is a tap. */
const LEAST_SWIPE = 20;
/** @type {Record<string, string | undefined>} */
const ARROW_KEYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };
/** By position, whatever the keyboard's layout. @type {Record<string, string | undefined>} */
const WASD_CODES = { KeyA: "l", KeyW: "u", KeyD: "r", KeyS: "d" };

/**
 * The letter on the key, or where the layout has no Latin letters, the one at its position.
 * @param {KeyboardEvent} event
 */
function letterOf({ key, code }) {
  const isAscii = /^[ -~]$/.test(key);
  return (isAscii ? key : code.replace(/^Key/, "")).toLowerCase();
}

/**
 * What a key asks for, if anything.
 * @param {KeyboardEvent} event
 * @param {Actions} actions
 */
function keyAction(event, actions) {
  const letter = letterOf(event);
  if (event.altKey) return null;
  if (event.ctrlKey || event.metaKey) return letter === "z" && !event.shiftKey ? actions.undo : null;
  const heading = ARROW_KEYS[event.key] ?? WASD_CODES[event.code];
  if (heading) return () => actions.move(heading);
  if (letter === "z" || letter === "u" || event.key === "Backspace") return actions.undo;
  if (letter === "r") return actions.restart;
  // A button has the focus only if the keyboard gave it, and then Enter is the button's.
  const isOnButton = event.target instanceof HTMLButtonElement;
  return event.key === "Enter" && !isOnButton && !event.repeat ? actions.goOn : null;
}

/**
 * @param {Actions} actions
 * @param {() => boolean} isPlaying
 */
export function listenToKeys(actions, isPlaying) {
  addEventListener("keydown", (event) => {
    const isInField = event.target instanceof Element && event.target.matches("input, textarea, select");
    const action = isPlaying() && !isInField ? keyAction(event, actions) : null;
    if (!action) return;
    event.preventDefault();
    element("board").focus();
    action();
  });
}

/**
 * A swipe makes one move, as soon as it is long enough.
 * @param {Actions} actions
 */
export function listenToPointer(actions) {
  const field = element("field");
  /** The press that is not yet a swipe. @type {PointerEvent | null} */
  let press = null;

  /** @param {PointerEvent} event */
  const swipeIfFar = (event) => {
    if (press?.pointerId !== event.pointerId) return;
    const across = event.clientX - press.clientX;
    const down = event.clientY - press.clientY;
    if (Math.hypot(across, down) < LEAST_SWIPE) return;
    press = null;
    if (Math.abs(across) > Math.abs(down)) actions.move(across > 0 ? "r" : "l");
    else actions.move(down > 0 ? "d" : "u");
  };

  field.addEventListener("pointerdown", (event) => {
    // A second finger makes it a pinch.
    press = event.isPrimary && event.button === 0 ? event : null;
  });
  addEventListener("pointermove", swipeIfFar);
  addEventListener("pointerup", (event) => {
    swipeIfFar(event);
    if (press?.pointerId === event.pointerId) actions.tap(press.clientX, press.clientY);
    press = null;
  });
  addEventListener("pointercancel", () => {
    press = null;
  });
}
