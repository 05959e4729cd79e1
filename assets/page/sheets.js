// The panels that cover the game, one at a time, and short messages. Nothing ever covers the report's buttons.

import { element, elements } from "./dom.js";

const TOAST_MS = 4000;

class Sheets {
  /** @type {HTMLElement | null} */
  #open = null;
  /** Called when one opens or closes. */
  onChange = () => {};

  constructor() {
    for (const button of elements(".close")) button.addEventListener("click", () => this.close());
    for (const sheet of elements(".sheet")) {
      sheet.addEventListener("mousedown", (event) => {
        if (event.target === sheet) this.close();
      });
    }
    addEventListener("keydown", (event) => {
      if (event.key === "Escape" && !event.isComposing) this.close();
    });
    // A clicked button gives up the focus, so that Enter does not press it again.
    addEventListener("click", (event) => {
      const isByPointer = event.detail > 0;
      if (isByPointer && document.activeElement instanceof HTMLButtonElement) this.#focus();
    });
  }

  /** @param {string} [id] Any sheet, if left out. */
  isOpen(id) {
    return this.#open !== null && (id === undefined || this.#open.id === id);
  }

  /** @param {string} id */
  open(id) {
    this.#show(element(id));
  }

  /** @param {string} id */
  toggle(id) {
    this.#show(this.isOpen(id) ? null : element(id));
  }

  close() {
    if (this.isOpen()) this.#show(null);
  }

  /** @param {HTMLElement | null} sheet */
  #show(sheet) {
    this.#open?.classList.remove("open");
    sheet?.classList.add("open");
    this.#open = sheet;
    for (const covered of elements("main")) covered.inert = sheet !== null;
    this.#focus();
    this.onChange();
  }

  #focus() {
    (this.#open ?? element("board")).focus();
  }
}

export const sheets = new Sheets();

let toastTimer = 0;

/** @param {string} message */
export function toast(message) {
  element("toast").textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element("toast").replaceChildren(), TOAST_MS);
}
