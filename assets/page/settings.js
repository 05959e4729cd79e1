// The language and the theme. Each follows the browser until it is switched.

/** @import { Level } from "./content.js" */
import { content } from "./content.js";
import { addChild, addIcon, element, elements, onClick } from "./dom.js";
import { parseFields, readStored, writeStored } from "./storage.js";
import { CHINESE, ENGLISH } from "./words.js";

const SETTINGS_KEY = "songshu-settings-1";
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const settings = parseFields(readStored(SETTINGS_KEY));

function isChinese() {
  if (typeof settings.isChinese === "boolean") return settings.isChinese;
  const firstKnown = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag));
  return /^zh/i.test(firstKnown ?? "");
}

function isDark() {
  return typeof settings.isDark === "boolean" ? settings.isDark : systemDark.matches;
}

export function words() {
  return isChinese() ? CHINESE : ENGLISH;
}

export function palette() {
  return isDark() ? content.dark : content.light;
}

export function collectionTitle() {
  return content.title || words().untitled;
}

/**
 * The number, with the title where it says more than that.
 * @param {Level} level
 */
export function levelName({ number, title }) {
  const saysMore = title.trim() !== "" && title !== String(number);
  return saysMore ? `${number}. ${title}` : words().levelNumber(number);
}

function applyLanguage() {
  /** @type {Record<string, string>} */
  const labels = words().labels;
  document.documentElement.lang = isChinese() ? "zh-CN" : "en";
  for (const part of elements("[data-text], [data-label], [data-name]")) {
    const { text, label, name } = part.dataset;
    if (text) (part.querySelector("span") ?? part).textContent = labels[text];
    if (label) part.title = labels[label];
    const accessibleName = label ?? name;
    if (accessibleName) part.setAttribute("aria-label", labels[accessibleName]);
  }
  element("language").textContent = words().otherLanguage;
  element("collection-title").textContent = collectionTitle();
  element("collection-author").textContent = content.author && words().by(content.author);
  document.title = collectionTitle();
}

function applyTheme() {
  const { style } = document.documentElement;
  style.colorScheme = isDark() ? "dark" : "light";
  for (const [name, colour] of Object.entries(palette())) {
    style.setProperty(`--${name}`, colour);
  }
  element("theme").setAttribute("aria-pressed", String(isDark()));
}

/**
 * Gives the template its icons, words and colours, and keeps them current.
 * @param {() => void} onChange
 */
export function setUpSettings(onChange) {
  for (const part of elements("[data-icon]")) {
    addIcon(part, part.dataset.icon ?? "");
    if (part.dataset.text) addChild(part, "span");
  }
  applyLanguage();
  applyTheme();

  const update = () => {
    writeStored(SETTINGS_KEY, JSON.stringify(settings));
    applyLanguage();
    applyTheme();
    onChange();
  };
  onClick("language", () => {
    settings.isChinese = !isChinese();
    update();
  });
  onClick("theme", () => {
    const wantsDark = !isDark();
    // Switching back to the system's theme follows the system again.
    settings.isDark = wantsDark === systemDark.matches ? undefined : wantsDark;
    update();
  });
  systemDark.addEventListener("change", update);
}
