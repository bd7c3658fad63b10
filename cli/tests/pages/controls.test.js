// The replay's clock, keys and camera.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  SIZES,
  assertFits,
  button,
  drawn,
  example,
  goToTime,
  isVisible,
  open,
  pixelOf,
  replayOf,
  scenario,
  snapshot,
  texts,
  time,
} from "./support.js";

const demo = replayOf(example("demo.toml"));

test("a replay plays as it opens, stops at its end, and plays again from the start", async () => {
  const page = await open(replayOf(scenario("seconds = 0.5\nsolids = [{ min = [0, 0], max = [9, 1] }]")), {
    plays: true,
  });
  await page.getByText("0.48 / 0.50 s").waitFor();
  await button(page, "Play").waitFor();
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("Space");
  await page.clock.runFor(100);
  assert.match(await page.locator("#clock").innerText(), /^0\.[01]/);
});

test("the speed scales the clock", async () => {
  const page = await open(demo);
  await page.getByLabel("Speed").selectOption("4");
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.keyboard.press("Space");
  await page.clock.runFor(500);
  assert.equal(Math.round(Number.parseFloat(await page.locator("#clock").innerText())), 2);
});

test("the address gives the time, as the page opens and whenever it is changed", async () => {
  const page = await open(`${demo}#t=2`, { plays: true });
  assert.equal(await time(page), 2);
  for (const [asked, shown] of [
    [4.5, 4.5],
    [999, 16.98],
    ["soon", 16.98],
    [-1, 0],
    [4.5, 4.5],
  ]) {
    await goToTime(page, asked);
    assert.equal(await time(page), shown);
  }
  await page.keyboard.press("ArrowRight");
  assert.equal(await time(page), 4.52);
  await goToTime(page, 4.5);
  assert.equal(await time(page), 4.5);
});

test("the buttons, the arrows and the timeline move through time", async () => {
  const page = await open(demo);
  for (const [act, expected] of [
    [() => button(page, "One step on").click(), 0.02],
    [() => page.keyboard.press("Shift+ArrowRight"), 1.02],
    [() => page.keyboard.press("ArrowLeft"), 1],
    [() => button(page, "One step back").click(), 0.98],
    [() => page.keyboard.press("Shift+ArrowLeft"), 0],
    [() => page.getByLabel("Time").fill("400"), 8],
  ]) {
    await act();
    assert.equal(await time(page), expected);
  }
});

test("space and the arrows work after any control has been used, and do not change it", async () => {
  const page = await open(demo);
  const settings = () =>
    page.locator("select, [type=checkbox]").evaluateAll((all) => all.map((it) => [it.value, it.checked]));
  for (const selector of [
    "#speed",
    "#event-kind",
    "#event-agent",
    "#layers input",
    "#fit",
    "#scrub",
    "#agents button",
    "#events button",
    "#view",
  ]) {
    await page.locator(selector).first().click();
    // This takes the option that is already chosen, and closes the list.
    if (await page.locator(`select${selector.split(" ")[0]}`).count()) await page.keyboard.press("Enter");
    const [before, start] = [await settings(), await time(page)];
    await page.keyboard.press("ArrowRight");
    assert.equal(await time(page), Number((start + 0.02).toFixed(2)), selector);
    for (const label of ["Pause", "Play"]) {
      await page.keyboard.press("Space");
      assert.deepEqual(await texts(page, "#play"), [label], selector);
    }
    assert.deepEqual(await settings(), before, selector);
  }
});

test("space presses a control that was reached with Tab", async () => {
  const page = await open(demo);
  await page.keyboard.press("Tab");
  await page.keyboard.press("Space");
  assert.equal(await page.getByLabel("spans").isChecked(), false);
  assert.deepEqual(await texts(page, "#play"), ["Play"]);
});

test("each layer changes the picture", async () => {
  const page = await open(`${demo}#t=4.5`);
  const first = await snapshot(page);
  for (const name of await texts(page, "#layers label")) {
    await page.getByLabel(name, { exact: true }).click();
    assert(first !== (await snapshot(page)), name);
    await page.getByLabel(name, { exact: true }).click();
  }
});

test("zooming keeps to the pointer, dragging pans, the small map goes to a place, and Fit undoes it all", async () => {
  const page = await open(demo);
  const [door, corner, fitted] = [[33, 4], [1, 14], await snapshot(page)];
  const [x, y] = (await pixelOf(page, door)).map(Math.round);
  const assertDoorAt = async (right, down) => {
    const [atX, atY] = await pixelOf(page, door);
    assert(Math.hypot(atX - right, atY - down) < 5, `${atX}, ${atY}`);
  };
  assert(await page.locator("#map").isHidden());
  await page.mouse.move(x, y);
  assert.match((await texts(page, "#pointer"))[0], /^3[23]\.\d\d, [34]\.\d\d$/);
  await page.mouse.wheel(0, -600);
  await page.locator("#map").waitFor();
  await assertDoorAt(x, y);
  await page.mouse.down();
  await page.mouse.move(x - 100, y + 30, { steps: 3 });
  await page.mouse.up();
  await assertDoorAt(x - 100, y + 30);
  assert(!(await isVisible(page, corner)));
  await page.locator("#map").click({ position: { x: 12, y: 12 } });
  assert(await isVisible(page, corner));
  await button(page, "Fit").click();
  assert(fitted === (await snapshot(page)));
  for (const act of [() => page.keyboard.press("+"), () => button(page, "Zoom out").click()]) {
    await act();
    assert(fitted !== (await snapshot(page)));
    await page.keyboard.press("0");
    assert(fitted === (await snapshot(page)));
  }
});

for (const [shape, width, height] of [
  ["long", 120, 22],
  ["square", 70, 60],
  ["tall", 20, 150],
]) {
  test(`the small map never covers the agent that is followed, in a ${shape} level`, async () => {
    // The agent is in the level's top right corner, where the map is.
    const address = replayOf(
      scenario(`seconds = 1
        solids = [{ min = [0, -1], max = [${width}, ${height}] }]
        agents = [{ name = "a", at = [${width - 1}, ${height}] }]`),
    );
    for (const size of SIZES) {
      const page = await open(address, { size });
      if ((await button(page, "Follow").getAttribute("aria-pressed")) === "false")
        await page.keyboard.press("f");
      for (let zooms = 0; zooms < 3; zooms++) {
        await page.keyboard.press("+");
        for (const up of [0, 1.6])
          assert(await isVisible(page, [width - 1, height + up]), `${size}, ${zooms}`);
      }
      assert(await page.locator("#map").isVisible());
    }
  });
}

test("the replay fits a large window and a small one", async () => {
  for (const size of SIZES) {
    const page = await open(demo, { size });
    await assertFits(page, [
      "#play",
      "#speed",
      "#scrub",
      "#fit",
      "#show-legend",
      "#event-kind",
      "#events button",
    ]);
  }
});

test("the legend explains the colours and marks that are in use, and can be put away", async () => {
  const page = await open(demo);
  const legend = await texts(page, "#legend span");
  for (const name of [
    "walkable",
    "jump",
    "water",
    "solid",
    "ladder",
    "unseen obstacle",
    "goal",
    "block",
    "route given up",
  ]) {
    assert(legend.includes(name), name);
  }
  assert(!legend.includes("teleport") && !legend.includes("fell out"));
  await page.keyboard.press("l");
  await drawn(page);
  assert(await page.locator("#legend").isHidden());
});
