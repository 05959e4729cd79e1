// The rating and the comment for the level on show, on the win card and on their own sheet.

/** @import { Level } from "./content.js" */
import { addChild, addIcon, element, elements, onClick, typedElement } from "./dom.js";
import { cleanText, LONGEST_COMMENT, progress, RATINGS } from "./progress.js";
import { levelName, words } from "./settings.js";
import { sheets } from "./sheets.js";

export class Feedback {
  /** @type {{ star: HTMLButtonElement, rating: number }[]} */
  #stars = [];
  #currentLevel;

  /** @param {() => Level} currentLevel */
  constructor(currentLevel) {
    this.#currentLevel = currentLevel;
    for (const group of elements(".stars")) {
      for (const rating of RATINGS) {
        const star = addChild(group, "button", "plain");
        addIcon(star, "star");
        star.addEventListener("click", () => this.#rate(rating));
        this.#stars.push({ star, rating });
      }
    }

    const field = typedElement("level-comment", HTMLTextAreaElement);
    field.maxLength = LONGEST_COMMENT;
    field.addEventListener("input", () => {
      progress.changeLevel(currentLevel(), (record) => {
        record.comment = cleanText(field.value, LONGEST_COMMENT);
      });
    });
    const open = () => {
      field.value = progress.of(currentLevel()).comment;
      sheets.open("feedback");
    };
    onClick("rate", open);
    onClick("win-comment", () => {
      open();
      field.focus();
    });
  }

  update() {
    const level = this.#currentLevel();
    const given = progress.of(level).rating ?? 0;
    element("feedback-title").textContent = levelName(level);
    for (const { star, rating } of this.#stars) {
      star.title = words().stars(rating);
      star.setAttribute("aria-label", star.title);
      star.setAttribute("aria-pressed", String(rating === given));
      star.classList.toggle("lit", rating <= given);
    }
  }

  /**
   * Giving the same rating again takes it back.
   * @param {number} rating
   */
  #rate(rating) {
    progress.changeLevel(this.#currentLevel(), (record) => {
      record.rating = record.rating === rating ? null : rating;
    });
  }
}
