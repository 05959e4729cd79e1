// The layout, the languages, the themes and the skin.

import assert from "node:assert/strict";
import { browserTest, collection, DESKTOP, exported, phone, SIDEWAYS, scratchFile, UPRIGHT } from "./harness.js";

const HOSTILE = `</title></script><!--<img src=x onerror="throw 1">{{script}}\u2028\u202e${"W".repeat(500)}`;
const HALL = { rows: ["#@ $.#"] };
const WIDE = { title: HOSTILE, author: HOSTILE, rows: [`#@$.${" ".repeat(30)}#`] };
const TILES = { kind: "tiles", rows: ["1 2", "x 3"] };

/** Runs in the page. It names the controls and texts that leave the screen or their own box, unless they scroll. */
function overflowing() {
  const parts = document.querySelectorAll("#app :is(button, .count, .card, #board, #goal, #win, footer p)");
  const shown = [...parts].filter((part) => part.offsetParent && !part.closest("#level-scroll, .sheet-body"));
  const overflows = (part) => {
    const { left, top, right, bottom } = part.getBoundingClientRect();
    const isOffScreen = left < 0 || top < 0 || right > innerWidth + 1 || bottom > innerHeight + 1;
    return isOffScreen || part.scrollWidth > part.clientWidth + 1;
  };
  return shown.filter(overflows).map((part) => part.id || part.textContent);
}

for (const screen of [DESKTOP, UPRIGHT, SIDEWAYS, phone(320, 568), phone(568, 320)]) {
  const { width, height } = screen.viewport;
  browserTest(`at ${width}×${height} all fits, and the report is in reach`, screen, async (open) => {
    const tester = await open(exported(collection([WIDE, TILES], HOSTILE)));
    const check = async () => {
      assert.deepEqual(await tester.page.evaluate(overflowing), []);
      assert.ok(await tester.page.getByText("Nothing leaves this device").isVisible());
      await tester.button("Download report").click({ trial: true });
    };
    await check();
    await tester.play("r");
    await tester.won();
    await check();
    await tester.press("Enter");
    await check();
    for (const name of screen === DESKTOP ? ["Rate", "Add name"] : ["Rate", "Add name", "Levels"]) {
      await tester.button(name).click();
      await check();
    }
  });
}

browserTest("titles and authors stay text", DESKTOP, async (open) => {
  const tester = await open(exported(collection([WIDE], HOSTILE)));
  assert.equal(await tester.text("collection-title"), HOSTILE);
  assert.equal(await tester.text("level-title"), `1. ${HOSTILE}`);
  assert.equal(await tester.text("level-author"), `by ${HOSTILE}`);
  await tester.play("r");
  const { name, report } = await tester.download();
  assert.match(name, /^title script .{1,40}-report\.json$/);
  assert.deepEqual([report.collection, report.levels[0].title], [HOSTILE, HOSTILE]);
});

const CHINESE_AND_DARK = { ...UPRIGHT, locale: "zh-CN", colorScheme: "dark" };

browserTest("the language and the theme follow the browser until switched", CHINESE_AND_DARK, async (open) => {
  const tester = await open(exported(collection([HALL])));
  const scheme = () => tester.page.evaluate(() => getComputedStyle(document.body).colorScheme);
  assert.deepEqual([await tester.text("level-title"), await scheme()], ["第 1 关", "dark"]);
  assert.deepEqual(await tester.page.evaluate(overflowing), []);
  assert.equal((await tester.download("下载报告")).report.songshu_report, 1);
  await tester.button("深色主题").click();
  await tester.button("语言：English").click();
  await tester.reload();
  assert.deepEqual([await tester.text("level-title"), await scheme()], ["Level 1", "light"]);
});

/** A tile's colour is 70 times its column in red, 70 times its row in green, and 100 in blue. */
async function flatSkin(context) {
  const page = await context.newPage();
  const address = await page.evaluate(() => {
    const side = 32;
    const canvas = Object.assign(document.createElement("canvas"), { width: 4 * side, height: 4 * side });
    const pen = canvas.getContext("2d");
    for (const row of [0, 1, 2, 3]) {
      for (const column of [0, 1, 2, 3]) {
        pen.fillStyle = `rgb(${70 * column} ${70 * row} 100)`;
        pen.fillRect(column * side, row * side, side, side);
      }
    }
    return canvas.toDataURL();
  });
  return scratchFile("png", Buffer.from(address.split(",")[1], "base64"));
}

browserTest(
  "a skin's tiles are drawn where the things are",
  { ...DESKTOP, reducedMotion: "reduce" },
  async (open, context) => {
    const tester = await open(exported(collection([HALL]), "--skin", await flatSkin(context)));
    const tilesOnBoard = () =>
      tester.page.locator("#board-canvas").evaluate((canvas) => {
        const cellPx = 72;
        return [-2.5, -1.5, -0.5, 0.5, 1.5].map((cells) => {
          const [red, green] = canvas
            .getContext("2d")
            .getImageData(canvas.width / 2 + cells * cellPx, canvas.height / 2, 1, 1).data;
          return `${red / 70},${green / 70}`;
        });
      });
    const [wall, player, floor, box, target, boxOnTarget] = ["1,3", "1,0", "0,0", "2,0", "0,1", "2,1"];
    assert.deepEqual(await tilesOnBoard(), [wall, player, floor, box, target]);
    await tester.play("rr");
    assert.deepEqual(await tilesOnBoard(), [wall, floor, floor, player, boxOnTarget]);
  },
);

browserTest("with scripts off it says how to play", { javaScriptEnabled: false }, async (_open, context) => {
  const page = await context.newPage();
  await page.goto(exported(collection([HALL])));
  assert.ok(await page.getByText("open it in a web browser").isVisible());
  assert.equal(await page.getByRole("button").count(), 0);
});
