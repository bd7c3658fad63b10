// Choosing agents in the replay.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  button,
  chosenAgent,
  clickAt,
  isVisible,
  open,
  pixelOf,
  replayOf,
  scenario,
  texts,
} from "./support.js";

test("a click in a crowd chooses the agent under it, and a drag chooses none", async () => {
  const page = await open(
    replayOf(
      scenario(`space = "top_down"
        seconds = 0.1
        floors = [{ min = [-30, -20], max = [30, 20] }]
        agents = [{ name = "imp", at = [0, 0], radius = 0.35, formation = { count = 25, spacing = 0.72 } }]`),
    ),
  );
  const places = (await texts(page, "#agents small"))
    .slice(0, 7)
    .map((text) => text.split(",").map(Number.parseFloat));
  for (const index of [6, 1, 5]) {
    // Off its middle, towards a neighbour that comes before it in the list.
    await clickAt(page, [places[index][0] - 0.2, places[index][1]]);
    assert.equal(await chosenAgent(page), `imp.${index + 1}`);
  }
  await clickAt(page, [20, 10]);
  const [x, y] = await pixelOf(page, places[2]);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 40, y);
  await page.mouse.up();
  assert.equal(await chosenAgent(page), "imp.6");
});

test("a click chooses among the agents on the storey that is shown", async () => {
  const page = await open(
    replayOf(
      scenario(`space = "mesh"
        seconds = 0.1
        solids = [{ min = [0, -1, 0], max = [10, 0, 10] }, { min = [0, 3, 0], max = [10, 3.2, 10] }]
        agents = [
          { name = "aside", at = [2, 0, 2] },
          { name = "below", at = [5, 0, 5] },
          { name = "above", at = [5.2, 3.2, 5] },
        ]`),
    ),
  );
  for (const [storey, name] of [
    ["2", "above"],
    ["1", "below"],
    ["All", "above"],
  ]) {
    await button(page, storey).click();
    await clickAt(page, [5, -5]);
    assert.equal(await chosenAgent(page), name, storey);
  }
  await button(page, "2").click();
  await clickAt(page, [2, -2]);
  assert.equal(await chosenAgent(page), "above");
  await page.locator("#agents").getByText("aside").click();
  assert.deepEqual(await texts(page, "#storeys [aria-pressed=true]"), ["Auto", "1"]);
});

const pair = replayOf(
  scenario(`seconds = 0.1
    solids = [{ min = [0, -1], max = [200, 0] }]
    agents = [
      { name = "tall", at = [5, 0], height = 4 },
      { name = "<b>short</b>", at = [6, 0] },
      { name = "far", at = [190, 0] },
    ]`),
);

test("in side view a click chooses the box under it, and a name stays text", async () => {
  const page = await open(pair);
  await clickAt(page, [6, 1.4]);
  assert.equal(await chosenAgent(page), "<b>short</b>");
  await clickAt(page, [5, 3.8]);
  assert.equal(await chosenAgent(page), "tall");
});

test("choosing an agent's row brings it into the picture", async () => {
  const page = await open(pair);
  await page.keyboard.press("f");
  assert(!(await isVisible(page, [190, 1])));
  await page.locator("#agents").getByText("far").click();
  assert(await isVisible(page, [190, 1]));
});
