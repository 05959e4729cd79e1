// The list of levels, with their pictures and solved marks.

/** @import { Level } from "./content.js" */
import { content } from "./content.js";
import { addChild, addIcon, element, typedElement } from "./dom.js";
import { paintWhole } from "./painter.js";
import { progress } from "./progress.js";
import { Position } from "./rules.js";
import { levelName, words } from "./settings.js";

/** A longer list is shown a range at a time. */
const LEVELS_IN_RANGE = 200;

export class LevelList {
  #range = typedElement("level-range", HTMLSelectElement);
  /** The buttons of the range on show. @type {Map<Level, HTMLButtonElement>} */
  #buttons = new Map();
  /** The pictures that are painted once they scroll into view. @type {Map<Element, () => void>} */
  #unpainted = new Map();
  #watcher = new IntersectionObserver((entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      this.#unpainted.get(target)?.();
      this.#watcher.unobserve(target);
    }
  });
  #current = content.levels[0];
  #onChoose;

  /** @param {(level: Level) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
    const { levels } = content;
    for (let first = 0; first < levels.length; first += LEVELS_IN_RANGE) {
      const last = Math.min(first + LEVELS_IN_RANGE, levels.length) - 1;
      this.#range.add(new Option(`${levels[first].number}–${levels[last].number}`));
    }
    this.#range.hidden = this.#range.length === 1;
    this.#range.addEventListener("change", () => this.rebuild());
    element("copyright").textContent = content.copyright;
  }

  /** Makes the list afresh, as a new theme or language needs. */
  rebuild() {
    this.#watcher.disconnect();
    this.#unpainted.clear();
    this.#buttons.clear();
    element("level-list").replaceChildren();
    const first = this.#range.selectedIndex * LEVELS_IN_RANGE;
    for (const level of content.levels.slice(first, first + LEVELS_IN_RANGE)) this.#add(level);
    this.update();
  }

  /**
   * Marks `level` as the one on show, and scrolls to it.
   * @param {Level} level
   */
  reveal(level) {
    this.#current = level;
    if (!this.#buttons.has(level)) {
      this.#range.selectedIndex = Math.floor(content.levels.indexOf(level) / LEVELS_IN_RANGE);
      this.rebuild();
    }
    this.update();
    this.#buttons.get(level)?.scrollIntoView({ block: "nearest" });
  }

  update() {
    element("solved-count").textContent = words().solvedCount(progress.solvedCount(), content.levels.length);
    for (const [level, button] of this.#buttons) {
      const status = this.#status(level);
      const isSolved = progress.isSolved(level);
      const name = [levelName(level), isSolved ? words().solved : "", status].filter((part) => part !== "").join(", ");
      const isCurrent = String(level === this.#current);
      const isUnchanged =
        button.getAttribute("aria-label") === name && button.getAttribute("aria-current") === isCurrent;
      if (isUnchanged) continue;
      button.setAttribute("aria-label", name);
      button.setAttribute("aria-current", isCurrent);
      button.classList.toggle("solved", isSolved);
      button.querySelector(".status")?.replaceChildren(status);
    }
  }

  /** @param {Level} level */
  #status(level) {
    const { fewestMoves } = progress.of(level);
    if (fewestMoves !== null) return words().yourBest(words().moveCount(fewestMoves));
    if (progress.hasGameUnderWay(level)) return words().underWay;
    const [firstRow] = level.rows;
    const width = level.kind === "tiles" ? firstRow.trim().split(/ +/).length : firstRow.length;
    return `${width} × ${level.rows.length}`;
  }

  /** @param {Level} level */
  #add(level) {
    const button = addChild(addChild(element("level-list"), "li"), "button", "level");
    const canvas = addChild(button, "canvas");
    addChild(button, "span", "name").textContent = levelName(level);
    addChild(button, "span", "status");
    addIcon(addChild(button, "span", "badge"), "tick");
    button.addEventListener("click", () => this.#onChoose(level));
    this.#buttons.set(level, button);
    this.#unpainted.set(canvas, () => paintWhole(canvas, new Position(level)));
    this.#watcher.observe(canvas);
  }
}
