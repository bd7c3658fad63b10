// The page of a game's recording.

import assert from "node:assert/strict";
import { test } from "node:test";

import { SIZES, assertFits, goToTime, open, pageOfRecording, texts } from "./support.js";

const address = pageOfRecording("game-side-1.recording");

test("it shows the body, command, route, blocks and lessons of the chosen agent and moment", async () => {
  const page = await open(address);
  assert.deepEqual(await texts(page, "#details dt"), ["Body", "Command", "Route", "Blocks", "Learnt"]);
  const [body, , , , learnt] = await texts(page, "#details dd");
  assert.match(body, /^at [-\d.]+, [-\d.]+ · velocity .* grounded/);
  assert.match(learnt, /^delay [\d.]+ s · gravity [\d.]+ m\/s² · drag/);
  await goToTime(page, 0.4);
  assert.notEqual((await texts(page, "#details dd"))[0], body);
});

test("an agent that comes later has no body until then", async () => {
  const page = await open(address);
  await page.locator("#agents button").last().click();
  assert.match((await texts(page, "#agents [aria-current]"))[0], /not stepped/);
  assert.deepEqual(await texts(page, "#details dd"), ["none in this step"]);
  await goToTime(page, 7.45);
  assert.equal((await texts(page, "#details dd")).length, 5);
});

test("it lists the changes that the game made to the level", async () => {
  const page = await open(address);
  assert((await texts(page, "#events button")).some((text) => text === "3.45 an obstacle appears"));
});

test("it fits any window", async () => {
  for (const size of SIZES) await assertFits(await open(address, { size }), ["#play", "#agents button"]);
});
