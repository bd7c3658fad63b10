// Has the program write a page, opens it in Chromium, and reads it as a user would.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

const { CHROMIUM, SUREFOOT } = process.env;
assert(CHROMIUM && SUREFOOT, "run these tests with scripts/test-pages");

const folder = mkdtempSync(join(tmpdir(), "surefoot-pages-"));
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu"] });
/** Errors in a page's scripts, and requests for anything but the page. */
const faults = [];
let files = 0;

afterEach(async () => {
  for (const context of browser.contexts()) await context.close();
  assert.deepEqual(faults.splice(0), []);
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export const example = (name) => join(import.meta.dirname, "../../../examples", name);

export function scenario(text) {
  const file = join(folder, `${files++}.toml`);
  writeFileSync(file, text);
  return file;
}

function write(...words) {
  const file = join(folder, `${files++}.html`);
  execFileSync(SUREFOOT, [...words, "--html", file]);
  return pathToFileURL(file).href;
}

export const replayOf = (file) => write("run", file);
export function pageOfRecording(fixture) {
  const [recording, file] = [
    join(import.meta.dirname, "../../../tests/trust/fixtures", fixture),
    join(folder, `${files++}.html`),
  ];
  // The library may have changed since it was recorded, which gives a status of 1.
  assert([0, 1].includes(spawnSync(SUREFOOT, ["replay", recording, "--html", file]).status));
  return pathToFileURL(file).href;
}

export const checkOf = (file, ...flags) => write("check", file, "--fail-on", "nothing", ...flags);

/** A replay opens paused, as it does for those who ask for less motion, unless `plays`. */
export async function open(address, { size: [width, height] = [1024, 600], plays = false } = {}) {
  const page = await browser.newPage({
    viewport: { width, height },
    reducedMotion: plays ? "no-preference" : "reduce",
  });
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
  await page.goto(address);
  await drawn(page);
  return page;
}

/** Waits until the page shows all that has been done to it. */
export const drawn = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

export async function texts(page, selector) {
  await drawn(page);
  return (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
}

export const time = async (page) => Number.parseFloat((await texts(page, "#clock"))[0]);
export const chosenAgent = async (page) => (await texts(page, "#agents [aria-current] b"))[0];
export const button = (page, name) => page.getByRole("button", { name, exact: true });

export async function goToTime(page, seconds) {
  const change = (hash) =>
    new Promise((done) => {
      addEventListener("hashchange", () => done(), { once: true });
      location.hash = hash;
    });
  await page.evaluate(change, `t=${seconds}`);
  await drawn(page);
}

/** Where a point of the picture is in the window. In XZ, up the picture is minus z. */
export async function pixelOf(page, point) {
  await drawn(page);
  const [x, y] = await page.evaluate((point) => camera.toScreen(point), point);
  const box = await page.locator("#view").boundingBox();
  return [box.x + x, box.y + y];
}

export const clickAt = async (page, point) => page.mouse.click(...(await pixelOf(page, point)));

/** Whether a point is in the picture, with nothing over it. */
export async function isVisible(page, point) {
  return page.evaluate(
    ([x, y]) => document.elementFromPoint(x, y)?.id === "view",
    await pixelOf(page, point),
  );
}

/** How many pixels have about this colour, within `radius` pixels of a point. */
export async function countColor(page, color, point, radius = 2) {
  await drawn(page);
  const count = ([color, point, radius]) => {
    const wanted = [1, 3, 5].map((at) => Number.parseInt(color.slice(at, at + 2), 16));
    const [x, y] = camera.toScreen(point).map((value) => Math.round(value) - radius);
    const { data } = camera.canvas.getContext("2d").getImageData(x, y, 2 * radius, 2 * radius);
    const fits = (at) =>
      at % 4 === 0 && wanted.every((value, channel) => Math.abs(data[at + channel] - value) < 12);
    return [...data.keys()].filter(fits).length;
  };
  return page.evaluate(count, [color, point, radius]);
}

/** The picture as it is now, to compare with another. */
export async function snapshot(page) {
  await drawn(page);
  return page.locator("#view").evaluate((canvas) => canvas.toDataURL());
}

/** Asserts that the page fits its window, with room for the picture and each of these. */
export async function assertFits(page, selectors) {
  const { width, height } = page.viewportSize();
  assert.deepEqual(await page.locator("html").evaluate((it) => [it.scrollWidth, it.scrollHeight]), [
    width,
    height,
  ]);
  assert((await page.locator("#view").boundingBox()).height > height / 4);
  for (const selector of selectors) await page.locator(selector).first().click({ trial: true });
}

export const SIZES = [
  [1920, 1080],
  [1024, 600],
  [375, 667],
];
