// Finding and making elements.

/**
 * The element with this id, which the template must have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function typedElement(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} "${id}".`);
  return found;
}

/** @param {string} id */
export function element(id) {
  return typedElement(id, HTMLElement);
}

/** @param {string} selector */
export function elements(selector) {
  return [...document.querySelectorAll(selector)].filter((found) => found instanceof HTMLElement);
}

/**
 * @param {string} id
 * @param {() => void} action
 */
export function onClick(id, action) {
  element(id).addEventListener("click", () => action());
}

/**
 * @param {string} id
 * @param {boolean} isEnabled
 */
export function enable(id, isEnabled) {
  typedElement(id, HTMLButtonElement).disabled = !isEnabled;
}

/**
 * Makes an element at the end of `parent`.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
export function addChild(parent, tag, className = "") {
  const child = document.createElement(tag);
  child.className = className;
  parent.append(child);
  return child;
}

/**
 * Puts one of the template's symbols at the start of `parent`.
 * @param {Element} parent
 * @param {string} name
 */
export function addIcon(parent, name) {
  const namespace = element("app").querySelector("svg")?.namespaceURI ?? null;
  const icon = document.createElementNS(namespace, "svg");
  const use = document.createElementNS(namespace, "use");
  use.setAttribute("href", `#icon-${name}`);
  icon.setAttribute("aria-hidden", "true");
  icon.append(use);
  parent.prepend(icon);
}

/** @param {HTMLCanvasElement} canvas */
export function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("The browser cannot draw.");
  return context;
}

export function prefersStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
