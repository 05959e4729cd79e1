// The rules, the keys and the gestures.

import assert from "node:assert/strict";
import {
  browserTest,
  builtIn,
  collection,
  DESKTOP,
  exported,
  jsonLines,
  SIDEWAYS,
  songshu,
  UPRIGHT,
} from "./harness.js";

const ROOM = { rows: ["#####", "#@  #", "# $ #", "#  .#", "#####"] };
const HALL = { rows: ["#@ $ .#"] };

for (const [name, screen] of [
  ["sokoban", DESKTOP],
  ["mazes", UPRIGHT],
  ["tiles", SIDEWAYS],
]) {
  browserTest(`our solutions win the built-in ${name}`, screen, async (open) => {
    const answers = jsonLines(songshu("solve", builtIn(name), "--json"));
    const solved = answers.filter(({ status }) => status === "solved");
    assert.ok(solved.length >= 3);
    const tester = await open(exported(builtIn(name)));
    for (const { level, title, kind, solution } of solved) {
      assert.equal(await tester.text("level-title"), `${level}. ${title}`);
      await tester.play(solution, kind);
      await tester.press("Enter");
    }
    assert.equal(await tester.text("solved-count"), `${solved.length} of ${answers.length} solved`);
    const wrapped = solved.map(({ solution }) => [solution.match(/.{1,60}/g).join(" ")]);
    assert.deepEqual(await tester.attempts(), wrapped);
  });
}

browserTest(
  "only legal moves and undos are recorded, and a restart or a win ends the attempt",
  DESKTOP,
  async (open) => {
    const tester = await open(exported(collection([HALL, ROOM])));
    await tester.press("z", "r", "ArrowLeft", "ArrowUp", "d", "d");
    assert.deepEqual([await tester.text("moves"), await tester.text("pushes")], ["2", "1"]);
    await tester.press("u", "Backspace", "z", "d", "r", "r");
    await tester.play("rrrl");
    await tester.press("z");
    await tester.won();
    assert.match(await tester.text("win-figures"), /^3 moves · 2 pushes · 0:\d\d$/);
    await tester.button("Play again").click();
    await tester.play("r");
    assert.deepEqual(await tester.attempts(), [["rRzzr", "rRR", "r"]]);
  },
);

browserTest("keys go on working after a click, and Enter does not click again", DESKTOP, async (open) => {
  const tester = await open(exported(collection([HALL, ROOM])));
  await tester.play("rr");
  await tester.button("Undo").click();
  await tester.press("Enter");
  assert.equal(await tester.text("moves"), "1");
  await tester.play("rr");
  await tester.button("4 stars").click();
  await tester.press("Enter");
  assert.equal(await tester.text("level-title"), "Level 2");
  assert.equal((await tester.download()).report.levels[0].rating, 4);
});

browserTest("a swipe moves once, a tap walks, and a tap on a near box pushes", UPRIGHT, async (open) => {
  const cellPx = 70;
  const tester = await open(exported(collection([ROOM])));
  await tester.swipe(1, 0);
  await tester.swipe(-1, 0);
  // The box is in the middle, and out of reach.
  await tester.tap(0, 0);
  await tester.tap(-cellPx, cellPx);
  await tester.swipe(0, -1);
  await tester.tap(0, 0);
  await tester.button("Undo").tap();
  await tester.button("Restart").tap();
  await tester.swipe(0, 1);
  assert.deepEqual(await tester.attempts(), [["rldduRz", "d"]]);
});

browserTest("tapped tiles slide towards the level's own goal", UPRIGHT, async (open) => {
  const level = { kind: "tiles", rows: ["1 2 3", "4 5 x"], goal: ["1 2 3", "x 4 5"] };
  const tester = await open(exported(collection([level])));
  assert.ok(await tester.page.getByRole("img", { name: "Goal: 1 2 3 x 4 5" }).isVisible());
  const tilePx = 107;
  // Tile 1 is not in line with the blank, and tile 4 is.
  await tester.tap(-tilePx, -tilePx / 2);
  await tester.tap(-tilePx, tilePx / 2);
  await tester.won();
  const [{ rows, goal, attempts }] = (await tester.download()).report.levels;
  assert.deepEqual([rows, goal, attempts[0].moves], [level.rows, level.goal, "ll"]);
});

browserTest("a large board opens close up, and can be seen whole", UPRIGHT, async (open) => {
  const side = 300;
  const rows = Array.from({ length: side }, () => "-".repeat(side));
  rows[side / 2] = `${"-".repeat(side / 2)}@-.`.padEnd(side, "-");
  const closeCellPx = 28;
  const tester = await open(exported(collection([{ kind: "maze", rows }])));
  const zoom = tester.button("Zoom");
  for (const isClose of ["true", "false"]) {
    assert.equal(await zoom.getAttribute("aria-pressed"), isClose);
    await zoom.tap();
  }
  await tester.tap(2 * closeCellPx, 0);
  await tester.won();
  assert.deepEqual(await tester.attempts(), [["rr"]]);
});

browserTest("a long list shows a range at a time", DESKTOP, async (open) => {
  const tester = await open(exported(collection(Array.from({ length: 205 }, () => HALL))));
  await tester.page.getByRole("combobox").selectOption("201–205");
  await tester.page.getByRole("button", { name: /^Level 203,/ }).click();
  assert.equal(await tester.text("level-title"), "Level 203");
});
