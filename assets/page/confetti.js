// A burst over the board after a win, as in the window.

import { content } from "./content.js";
import { addChild, element, prefersStillness } from "./dom.js";

const CONFETTI_PIECES = 70;
const CONFETTI_SECONDS = 2.2;
const CONFETTI_INKS = ["accent", "good", "heat", "tile"];
/** In heights of the view a second, and a second squared. */
const FASTEST_THROW = 1.15;
const GRAVITY = 0.95;
/** In radians, around straight up. */
const THROW_SPREAD = 2.6;
/** The moments of a flight between which the browser draws straight lines. */
const FLIGHT_SHARES = Array.from({ length: 21 }, (_, moment) => moment / 20);

/** @param {number} height Of the view, in CSS pixels. */
function randomFlight(height) {
  const angle = (Math.random() - 0.5) * THROW_SPREAD;
  const speed = FASTEST_THROW * (0.3 + 0.7 * Math.random());
  const firstTurn = Math.random();
  const turnsASecond = 0.5 + Math.random();
  return FLIGHT_SHARES.map((share) => {
    const seconds = share * CONFETTI_SECONDS;
    const right = Math.sin(angle) * speed * seconds;
    const down = (GRAVITY * seconds ** 2) / 2 - Math.cos(angle) * speed * seconds;
    const turns = firstTurn + turnsASecond * seconds;
    const transform = `translate(${right * height}px, ${down * height}px) rotate(${turns}turn)`;
    return { transform, opacity: Math.min(1, 3 * (1 - share)) };
  });
}

export function throwConfetti() {
  if (prefersStillness()) return;
  const view = element("confetti");
  const height = view.clientHeight;
  for (let count = 0; count < CONFETTI_PIECES; count += 1) {
    const piece = addChild(view, "i");
    piece.style.background = content.light[CONFETTI_INKS[count % CONFETTI_INKS.length]];
    piece.animate(randomFlight(height), CONFETTI_SECONDS * 1000).addEventListener("finish", () => piece.remove());
  }
}

export function clearConfetti() {
  element("confetti").replaceChildren();
}
