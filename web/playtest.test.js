// From the page's report to the designer's figures.

import assert from "node:assert/strict";
import { browserTest, collection, exported, jsonLines, songshu, UPRIGHT } from "./harness.js";

const LEVELS = collection([
  { rows: ["     ", "@$   ", "  .  "] },
  { kind: "maze", rows: ["@#.", "   "] },
  { kind: "tiles", rows: ["1 x", "2 3"], goal: ["x 1", "2 3"] },
  { rows: ["@$."] },
]);

browserTest("playtest reads the page's reports, and counts an earlier one once", UPRIGHT, async (open) => {
  const tester = await open(exported(LEVELS));
  await tester.play("rrr");
  await tester.press("z", "ArrowRight", "r");
  const early = await tester.download();
  await tester.play(`${"ud".repeat(40)}rurd`);
  await tester.press("Enter");
  await tester.play("drru");
  await tester.press("Enter");
  await tester.play("du", "tiles");
  const late = await tester.download();

  const levels = jsonLines(songshu("playtest", LEVELS, late.path, early.path, late.path, "--json"));
  const figures = levels.map(({ testers, solved, attempts }) => [testers, solved, attempts]);
  assert.deepEqual(figures, [
    [1, 1, 2],
    [1, 1, 1],
    [1, 0, 1],
    [0, 0, 0],
  ]);
  assert.deepEqual(levels[0].fatal_pushes, [{ box: [1, 3], move: "R", count: 2 }]);
  const [first, second] = late.report.levels[0].attempts;
  assert.ok(Math.abs(levels[0].median_seconds - first.seconds - second.seconds) < 0.01);
});
