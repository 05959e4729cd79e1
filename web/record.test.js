// What is kept in the browser, and what the report says.

import assert from "node:assert/strict";
import { browserTest, collection, DESKTOP, exported } from "./harness.js";

const HALL = { title: "Hall", rows: ["#@ $ .#"] };
const YARD = { title: "Yard", rows: ["#@  $.#", "#     #"] };
const PAGE = exported(collection([HALL, YARD]));

const isWarning = (tester) => tester.page.getByRole("alert").isVisible();

browserTest("the report has the agreed form, and typing moves nothing", DESKTOP, async (open) => {
  const tester = await open(exported(collection([HALL, YARD, HALL, { rows: ["@$."] }], "A/B")));
  await tester.play("rrr");
  await tester.press("Enter");
  await tester.button("Rate").click();
  await tester.button("2 stars").click();
  await tester.page.getByLabel("Comment on this level (optional)").pressSequentially("dull, hard");
  await tester.button("Add name").click();
  await tester.page.getByLabel("Your name").pressSequentially("wasd");
  await tester.page.getByLabel("Comment on the whole").fill("好玩");

  const { name, report } = await tester.download();
  assert.equal(name, "A B-wasd-report.json");
  assert.equal(Object.keys(report)[0], "songshu_report");
  assert.match(report.tester, /^[0-9a-f]{16}$/);
  assert.ok(Number.isInteger(report.written) && Math.abs(report.written - Date.now() / 1000) < 600);
  const attempts = [{ moves: "rRR", seconds: report.levels[0].attempts[0].seconds }];
  assert.deepEqual(report, {
    songshu_report: 1,
    tester: report.tester,
    written: report.written,
    name: "wasd",
    comment: "好玩",
    collection: "A/B",
    levels: [
      { number: 1, title: "Hall", kind: "sokoban", rows: ["#@-$-.#"], comment: "", attempts },
      {
        number: 2,
        title: "Yard",
        kind: "sokoban",
        rows: ["#@--$.#", "#-----#"],
        rating: 2,
        comment: "dull, hard",
        attempts: [],
      },
    ],
  });
});

browserTest("only active time counts", DESKTOP, async (open, context) => {
  await context.addInitScript(() => {
    window.clockMs = 0;
    performance.now = () => window.clockMs;
  });
  const tester = await open(PAGE);
  const wait = (seconds) =>
    tester.page.evaluate((ms) => {
      window.clockMs += ms;
    }, seconds * 1000);
  const setHidden = (value) =>
    tester.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);

  await wait(2);
  await tester.press("r");
  await wait(1.26);
  await tester.play("r");
  await tester.press("r");

  await setHidden(true);
  await wait(50);
  await setHidden(false);
  await tester.button("Go forward one level").click();
  await wait(7);
  await tester.button("Go back one level").click();
  await tester.play("r");
  await wait(170);
  await setHidden(true);
  await setHidden(false);
  await wait(170);
  await tester.play("rr");
  await wait(9);

  const { report } = await tester.download();
  assert.deepEqual(report.levels[0].attempts, [
    { moves: "r", seconds: 3.3 },
    { moves: "rRR", seconds: 180 },
  ]);
});

browserTest("progress survives a reload and a new export", DESKTOP, async (open) => {
  const tester = await open(PAGE);
  await tester.play("rrr");
  await tester.press("Enter");
  await tester.play("rd");
  const before = (await tester.download()).report;
  await tester.reload();
  assert.deepEqual([await tester.text("level-title"), await tester.text("moves")], ["2. Yard", "2"]);
  await tester.press("z");
  assert.deepEqual(await tester.attempts(), [["rRR"], ["rdz"]]);
  assert.equal(await isWarning(tester), false);

  const later = await open(exported(collection([HALL, { title: "Yard", rows: ["#@ $.#"] }])));
  assert.deepEqual([await later.text("solved-count"), await later.text("moves")], ["1 of 2 solved", "0"]);
  assert.equal((await later.download()).report.tester, before.tester);
});

browserTest("two tabs keep each other's attempts", DESKTOP, async (open) => {
  const first = await open(PAGE);
  const second = await open(PAGE);
  await first.play("rrr");
  await second.page.getByText("1 of 2 solved").waitFor();
  await second.play("rl");
  await second.button("Go forward one level").click();
  await second.play("d");
  await first.page.getByText("In progress").waitFor();
  assert.deepEqual(await first.attempts(), [["rRR", "rl"], ["d"]]);
});

/**
 * Runs in the page, and keeps it from mending the record as it unloads. It cannot be an init script: Chromium
 * sometimes gives a file an empty storage if that is read before the document begins.
 */
function damageRecord([from, to]) {
  for (const [key, text] of Object.entries(localStorage)) {
    localStorage.setItem(key, text.replace(new RegExp(from), to));
  }
  Storage.prototype.setItem = () => {};
}

browserTest("damaged storage loses only what is damaged", DESKTOP, async (open) => {
  const tester = await open(PAGE);
  for (const [from, to, expected] of [
    ["^.*$", "{", "r"],
    ['"moves":"r"', '"moves":"ruR"', "rR"],
    ['"attempts":', '"attempts":[null,7],"other":', "r"],
    ['"levels":', '"levels":[],"other":', "r"],
  ]) {
    await tester.page.evaluate(damageRecord, [from, to]);
    await tester.reload();
    await tester.play("r");
    assert.deepEqual(await tester.attempts(), [[expected]]);
  }
});

for (const [how, refuse] of Object.entries({
  forbidden: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("", "SecurityError");
      },
    }),
  full: () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
})) {
  browserTest(`it plays and says so when storage is ${how}`, DESKTOP, async (open, context) => {
    await context.addInitScript(refuse);
    const tester = await open(PAGE);
    assert.ok(await isWarning(tester));
    await tester.play("rrr");
    await tester.press("Enter");
    await tester.play("d");
    assert.deepEqual(await tester.attempts(), [["rRR"], ["d"]]);
  });
}

browserTest("deleting asks first, and makes a new tester", DESKTOP, async (open) => {
  const tester = await open(PAGE);
  await tester.play("r");
  await tester.button("Add name").click();
  await tester.button("Delete my record…").click();
  const before = (await tester.download()).report;
  assert.equal(before.levels.length, 1);
  await tester.button("Delete").click();
  await tester.reload();
  const after = (await tester.download()).report;
  assert.deepEqual(after.levels, []);
  assert.notEqual(after.tester, before.tester);
});

const WITH_CLIPBOARD = { ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] };

browserTest("the report is copied, or shown where the clipboard is refused", WITH_CLIPBOARD, async (open) => {
  const tester = await open(PAGE);
  const firstMoves = (text) => JSON.parse(text).levels[0].attempts[0].moves;
  await tester.play("r");
  await tester.button("Copy report").click();
  await tester.page.getByText("Report copied.").waitFor();
  assert.equal(firstMoves(await tester.page.evaluate(() => navigator.clipboard.readText())), "r");

  await tester.page.evaluate(() => delete Navigator.prototype.clipboard);
  await tester.play("r");
  await tester.button("Copy report").click();
  assert.equal(firstMoves(await tester.page.getByRole("textbox").inputValue()), "rR");
});
