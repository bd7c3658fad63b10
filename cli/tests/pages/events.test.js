// The replay's events: what is listed, what is drawn, and the filters.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  chosenAgent,
  countColor,
  goToTime,
  isVisible,
  open,
  replayOf,
  scenario,
  texts,
  time,
} from "./support.js";

const [RED, WHITE, PALE] = ["#ff8178", "#ffffff", "#dfe5ef"];

const events = async (page) => (await texts(page, "#events button")).map((row) => row.replace(/^\S+ /, ""));
const choose = (page, text) => page.locator("#events button", { hasText: text }).first().click();

/** The imp meets a crate and the elf a door that shuts, and both turn back to a ladder. */
const detours = replayOf(
  scenario(`seconds = 14
    solids = [{ min = [0, -1], max = [24, 0] }, { min = [0, -9], max = [24, -8] }]
    platforms = [{ from = [2, 4], to = [18, 4] }, { from = [2, -4], to = [18, -4] }]
    ladders = [{ bottom = [3, 0], top = [3, 4] }, { bottom = [3, -8], top = [3, -4] }]
    obstacles = [
      { name = "crate", min = [12, 0], max = [13, 2], known = false },
      { name = "door", min = [12, -8], max = [13, -5], present = false },
    ]
    agents = [{ name = "imp", at = [5, 0], climbs = true }, { name = "elf", at = [5, -8], climbs = true }]
    orders = [
      { time = 0, agent = "imp", move_to = [22, 0] },
      { time = 0, agent = "elf", move_to = [22, -8] },
      { time = 1, obstacle = "door", present = true },
    ]`),
);

test("blocks, changes to the level and the new routes that they cause are events", async () => {
  const listed = await events(await open(detours));
  const expected = [
    /^obstacle "door" appears$/,
    /^elf ?turns back: new route of 3\d\.\d m, was 1\d\.\d m$/,
    /^imp ?is blocked at \(1[12]/,
    /^imp ?turns back: new route/,
    /arrived/,
    /arrived/,
  ];
  assert.equal(listed.length, expected.length, listed.join("\n"));
  expected.forEach((pattern, index) => assert.match(listed[index], pattern));
});

test("choosing an event goes to it, and it is drawn for a while", async () => {
  const page = await open(detours);
  const [doorSide, oldRoute, block] = [
    [13, -7],
    [15.5, 0.2],
    [11.7, 0],
  ];
  const marks = async () =>
    [
      await countColor(page, WHITE, doorSide, 4),
      await countColor(page, PALE, oldRoute, 8),
      await countColor(page, RED, block, 10),
    ].map(Boolean);
  assert.deepEqual(await marks(), [false, false, false]);
  await choose(page, "door");
  assert.equal(await time(page), 1);
  assert.deepEqual(await marks(), [true, false, false]);
  await choose(page, /elf.*new route/);
  assert.equal(await chosenAgent(page), "elf");
  await choose(page, /imp.*new route/);
  assert.deepEqual((await marks()).slice(1), [true, true]);
  await goToTime(page, 5);
  assert.deepEqual((await marks()).slice(0, 2), [false, false]);
});

test("events can be filtered by agent and by kind", async () => {
  const page = await open(detours);
  await page.getByLabel("Whose events").selectOption("elf");
  const listed = await events(page);
  assert(listed.length === 3 && listed.every((text) => /^elf|door/.test(text)), listed.join("\n"));
  assert.equal(await page.locator("#marks i").count(), 3);
  await page.getByLabel("Which events").selectOption("link");
  assert.deepEqual(
    (await events(page)).map((text) => text.replace(/^elf ?/, "")),
    ["climb link", "fall link"],
  );
  await page.getByLabel("Whose events").selectOption("All agents");
  assert.equal((await events(page)).length, 4);
  await page.getByLabel("Which events").selectOption("All events");
  assert.match((await texts(page, "#event-count"))[0], /^(\d+) of \1$/);
});

test("each kind of change is named, one that goes on is listed once, and a far one is brought into view", async () => {
  const page = await open(
    replayOf(
      scenario(`seconds = 3
        solids = [{ min = [0, -1], max = [200, 0] }]
        rooms = [{ name = "bridge", solids = [{ min = [180, 3], max = [184, 4] }] }]
        links = [{ name = "portal", kind = "teleport", from = [8, 0], to = [30, 0] }]
        areas = [{ name = "pool", kind = "water", min = [40, 0], max = [44, 1] }]
        agents = [{ name = "imp", at = [1, 0] }]
        orders = [
          { time = 0, every = 0.02, link = "portal", cost = 2 },
          { time = 1, every = 0.02, link = "portal", enabled = false },
          { time = 1.5, area = "pool", box = { min = [41, 0], max = [45, 1] } },
          { time = 2, room = "bridge", present = false },
        ]`),
    ),
  );
  assert.deepEqual(await events(page), [
    'teleport link "portal" costs 2 s',
    'teleport link "portal" is switched off',
    'area "pool" moves',
    'room "bridge" is removed',
  ]);
  await choose(page, "bridge");
  assert(await isVisible(page, [182, 3.5]));
});

test("a chase is not listed again each time that it is planned", async () => {
  const page = await open(
    replayOf(
      scenario(`seconds = 5
        solids = [{ min = [0, -1], max = [60, 0] }]
        agents = [{ name = "hound", at = [1, 0] }, { name = "hare", at = [9, 0] }]
        orders = [{ time = 0, agent = "hound", approach = "hare" }, { time = 0, agent = "hare", move_to = [58, 0] }]`),
    ),
  );
  assert.deepEqual(await events(page), []);
});

test("a body that falls out is an event, and is marked where it left until it is put back", async () => {
  const page = await open(
    replayOf(
      scenario(`seconds = 6
        solids = [{ min = [0, -1], max = [10, 0] }, { min = [20, -1], max = [90, 0] }]
        agents = [{ name = "imp", at = [15, 1] }]
        orders = [{ time = 5, agent = "imp", warp = [5, 0] }]`),
    ),
  );
  const isMarked = async () => (await countColor(page, RED, [15, -0.4], 6)) > 20;
  assert(!(await isMarked()));
  await choose(page, "falls out of the level");
  assert((await time(page)) < 0.5);
  await goToTime(page, 4);
  assert((await isMarked()) && (await isVisible(page, [15, -0.4])));
  assert.match((await texts(page, "#agents button"))[0], /fell out of the level/);
  await goToTime(page, 5.5);
  assert(!(await isMarked()));
});
