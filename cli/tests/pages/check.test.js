// The page of a check.

import assert from "node:assert/strict";
import { test } from "node:test";

import {
  SIZES,
  assertFits,
  button,
  checkOf,
  countColor,
  example,
  isVisible,
  open,
  scenario,
  texts,
} from "./support.js";

const [UNREACHABLE, SOUND_MESH, SOUND_LINE] = ["#c58af0", "#1c4a3d", "#4cc38a"];

const demo = checkOf(
  example("demo.toml"),
  "--agent",
  "thief",
  "--set",
  "jump_height=2.5",
  "--from",
  "5,4",
  "--exit",
  "30,3",
);

test("the page says which body was checked, and from where", async () => {
  const page = await open(demo);
  assert.deepEqual(await texts(page, "#body dd"), [
    "thief",
    "width = 0.8 height = 1.6 run_speed = 5 jump_height = 2.5 climbs = true area_costs.water = inf",
    "5.00, 3.00",
    "30.00, 3.00",
  ]);
});

test("floors have the colours that the legend gives them", async () => {
  const page = await open(demo);
  assert((await countColor(page, UNREACHABLE, [36, 3])) && (await countColor(page, SOUND_LINE, [22, 3])));
  for (const [name, color] of [
    ["unreachable", UNREACHABLE],
    ["reachable, with a way back", SOUND_LINE],
  ]) {
    const sample = page.locator("#legend").getByText(name, { exact: true }).locator("canvas");
    const pixel = await sample.evaluate((canvas) => [
      ...canvas.getContext("2d").getImageData(12, 8, 1, 1).data,
    ]);
    assert.equal(`#${Buffer.from(pixel.slice(0, 3)).toString("hex")}`, color);
  }
});

test("a click or an arrow chooses a finding, and brings it into the picture", async () => {
  const page = await open(demo);
  const chosen = async () => (await texts(page, "#findings [aria-current] b"))[0];
  for (let zooms = 0; zooms < 5; zooms++) await page.keyboard.press("+");
  assert(!(await isVisible(page, [36, 3])));
  await page.locator("#findings button", { hasText: 'obstacle "door"' }).click();
  assert(await isVisible(page, [36, 3]));
  assert.equal(await chosen(), "2 unreachable");
  for (const [key, number] of [
    ["ArrowRight", 3],
    ["ArrowRight", 1],
    ["ArrowLeft", 3],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await chosen(), `${number} unreachable`);
  }
});

test("with all storeys shown, an upper floor covers an unreachable one and its obstacles", async () => {
  // The cellar is sealed, and sticks out from under the floor above.
  const page = await open(
    checkOf(
      scenario(`space = "mesh"
        seconds = 1
        solids = [{ min = [0, -1, 0], max = [20, 0, 10] }, { min = [0, 3, 0], max = [12, 3.2, 10] }]
        obstacles = [{ min = [7, 0, 7], max = [8, 1, 8] }]
        agents = [{ name = "imp", at = [2, 3.2, 2] }]`),
    ),
  );
  const [covered, exposed, obstacle] = [
    [4, -7],
    [17, -2],
    [7.5, -7.5],
  ];
  const is = async (color, point) => (await countColor(page, color, point)) === 16;
  assert.deepEqual(await texts(page, "#storeys [aria-pressed=true]"), ["All"]);
  assert(
    (await is(SOUND_MESH, covered)) && (await is(SOUND_MESH, obstacle)) && (await is(UNREACHABLE, exposed)),
  );
  await page.locator("#findings button").click();
  assert.deepEqual(await texts(page, "#storeys [aria-pressed=true]"), ["1"]);
  assert(await is(UNREACHABLE, covered));
  await button(page, "2").click();
  assert((await is(SOUND_MESH, covered)) && !(await is(UNREACHABLE, exposed)));
});

test("the page fits a large window and a small one", async () => {
  for (const size of SIZES)
    await assertFits(await open(demo, { size }), ["#fit", "#show-legend", "#findings button"]);
});
