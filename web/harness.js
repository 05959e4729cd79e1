// Exports pages with the program in $SONGSHU, and drives them in the Chromium on PATH as a tester would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const phone = (width, height) => ({
  viewport: { width, height },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
});
export const UPRIGHT = phone(360, 640);
export const SIDEWAYS = phone(640, 360);

const ARROWS = { l: "ArrowLeft", u: "ArrowUp", r: "ArrowRight", d: "ArrowDown" };
const OPPOSITE = { l: "r", u: "d", r: "l", d: "u" };
const SWIPE_PX = 60;

const scratch = mkdtempSync(join(tmpdir(), "songshu-page-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));
let fileCount = 0;

export function scratchFile(extension, content) {
  fileCount += 1;
  const path = join(scratch, `${fileCount}.${extension}`);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}

/** The program's standard output. Status 1 only means that some level has no solution. */
export function songshu(...parts) {
  assert.ok(process.env.SONGSHU, "Set SONGSHU to the program's path.");
  try {
    return execFileSync(process.env.SONGSHU, parts, { encoding: "utf8" });
  } catch (error) {
    if (error.status === 1) return error.stdout;
    throw error;
  }
}

export function jsonLines(text) {
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export function builtIn(name) {
  return fileURLToPath(new URL(`../levels/${name}.ron`, import.meta.url));
}

/** Writes a level file. Each level has `rows`, and may have a `kind`, `title`, `author` and `goal`. */
export function collection(levels, title = "Trial") {
  const field = ([name, value]) => `${name}: ${name === "kind" ? value : JSON.stringify(value)}`;
  const written = levels.map((level) => `(${Object.entries({ kind: "sokoban", ...level }).map(field)})`);
  return scratchFile("ron", `Songshu(version: 2, title: ${JSON.stringify(title)}, levels: [${written}])`);
}

/** The address of the page of a level file. */
export function exported(file, ...options) {
  const path = scratchFile("html");
  songshu("convert", file, path, ...options);
  return pathToFileURL(path).href;
}

function launch() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = places.find((place) => existsSync(place));
  assert.ok(executablePath, "There is no chromium on PATH.");
  return chromium.launch({ executablePath });
}

const browser = await launch();
after(() => browser.close());

/** One tab. */
class Tester {
  constructor(page) {
    this.page = page;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  text(id) {
    return this.page.locator(`#${id}`).textContent();
  }

  /** Waits until the game and the artwork are on show. */
  async ready() {
    await this.page.locator("#app:not([aria-busy])").waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses the arrows that make these moves. */
  async play(moves, kind = "sokoban") {
    const headings = [...moves.toLowerCase()].map((move) => (kind === "tiles" ? OPPOSITE[move] : move));
    await this.press(...headings.map((heading) => ARROWS[heading]));
  }

  async won() {
    await this.page.locator("#win").waitFor();
  }

  async swipe(right, down) {
    const { x, y } = await this.#middle();
    const session = await this.page.context().newCDPSession(this.page);
    const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    for (const share of [0.5, 1]) {
      await touch("touchMove", { x: x + right * share * SWIPE_PX, y: y + down * share * SWIPE_PX });
    }
    await touch("touchEnd");
  }

  /** Taps so many CSS pixels from the middle of the board. */
  async tap(right, down) {
    const { x, y } = await this.#middle();
    await this.page.touchscreen.tap(x + right, y + down);
  }

  async #middle() {
    const { x, y, width, height } = await this.page.locator("#board").boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  }

  /** Downloads the report. */
  async download(buttonName = "Download report") {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(buttonName).click()]);
    const path = scratchFile("json");
    await download.saveAs(path);
    return { path, name: download.suggestedFilename(), report: JSON.parse(readFileSync(path, "utf8")) };
  }

  /** For each level of the report, the moves of each attempt. */
  async attempts() {
    const { report } = await this.download();
    return report.levels.map(({ attempts }) => attempts.map(({ moves }) => moves));
  }
}

/**
 * A test with storage of its own. `run` gets `open`, which opens an address in a new tab, and the browser's context.
 * The test also fails on any script error, any breach of the page's policy, and any request beyond the page itself.
 */
export function browserTest(name, options, run) {
  test(name, async () => {
    const context = await browser.newContext({ locale: "en-GB", ...options });
    try {
      const troubles = [];
      context.on("weberror", (error) => troubles.push(error.error().stack));
      context.on("console", (message) => {
        if (message.type() === "error") troubles.push(message.text());
      });
      context.on("request", (request) => {
        const isOwn = request.url().startsWith(request.isNavigationRequest() ? "file:" : "data:");
        if (!isOwn) troubles.push(request.url());
      });
      const open = async (address) => {
        const tester = new Tester(await context.newPage());
        await tester.page.goto(address);
        await tester.ready();
        return tester;
      };
      await run(open, context);
      assert.deepEqual(troubles, []);
    } finally {
      await context.close();
    }
  });
}
