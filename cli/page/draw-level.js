// Draws the level and its bake.

/** Below this many pixels in a metre, small things would only be clutter. */
const DETAIL_SCALE = 9;

/**
 * The round values of x and of y that are in sight, at least 40 pixels apart.
 * @type {(pen: Pen) => number[][]}
 */
function gridValues(pen) {
  const decade = 10 ** Math.floor(Math.log10(pen.metres(40)));
  const gap = decade * ([1, 2, 5].find((factor) => factor * decade >= pen.metres(40)) ?? 10);
  const [low, high] = pen.camera.bounds;
  return [0, 1].map((axis) => {
    const first = Math.ceil(low[axis] / gap);
    return Array.from(
      { length: Math.floor(high[axis] / gap) - first + 1 },
      (_, index) => +((first + index) * gap).toFixed(3),
    );
  });
}

/** @type {(pen: Pen) => void} */
function drawGrid(pen) {
  const [[xs, ys], [low, high]] = [gridValues(pen), pen.camera.bounds];
  pen.stroke(
    [
      ...xs.map((x) => [
        [x, low[1]],
        [x, high[1]],
      ]),
      ...ys.map((y) => [
        [low[0], y],
        [high[0], y],
      ]),
    ],
    COLORS.grid,
  );
}

/** @type {(pen: Pen) => void} */
function drawRulers(pen) {
  const [xs, ys] = gridValues(pen);
  const bottom = pen.camera.size[1];
  for (const x of xs.filter((x) => pen.pixel([x, 0])[0] > 30))
    pen.text(`${x}`, [pen.pixel([x, 0])[0], bottom - 10], COLORS.ruler, "center");
  for (const y of ys.filter((y) => pen.pixel([0, y])[1] < bottom - 24))
    pen.text(`${liesInXz ? -y : y}`, [6, pen.pixel([0, y])[1]], COLORS.ruler);
}

/** @type {(pen: Pen, storey: number | null) => void} */
function drawAreas(pen, storey) {
  for (const { kind, outline, top } of areasNow().filter((area) => area.present)) {
    // A mesh's polygons have the colours of their areas already.
    const style = { dash: [2, 3], alpha: 0.8 };
    if (!fromAbove) pen.fill([outline], areaColor(kind), 0.3);
    else if (isOn(storey, outline[0][2], top)) pen.stroke([closeLoop(outline)], areaColor(kind), style);
  }
}

/**
 * One that reaches the floor above does not stand on it.
 * @type {(storey: number | null, obstacle: Obstacle) => boolean}
 */
const isObstacleOn = (storey, { outline: [[, , bottom = 0]], top }) =>
  isOn(storey, bottom, Math.max(bottom, top - 0.5));

/** @type {(pen: Pen) => void} */
function drawFixtureLabels(pen) {
  if (pen.camera.scale < DETAIL_SCALE) return;
  for (const obstacle of obstaclesNow()) {
    const { name, known, present, outline } = obstacle;
    if (!name || !present || !isObstacleOn(storeyNow(), obstacle)) continue;
    pen.labelAbove([[name, known ? COLORS.known : COLORS.unseen]], outline);
  }
  for (const { name, positions } of data.platforms) {
    const position = positions[view.step];
    if (name && position) pen.label([[name, COLORS.tones.minor]], pen.offset(position, 0, -30));
  }
}

/** @type {(pen: Pen, bake: Bake) => void} */
function drawLinks(pen, bake) {
  const links = bake.links.filter(({ points }) => points.some(isOnShownStorey));
  for (const kind of new Set(links.map((link) => link.kind))) {
    /** @type {(open: boolean) => Line[]} */
    const lines = (open) =>
      links.filter((link) => link.kind === kind && link.open === open).map((link) => link.points);
    const color = linkColor(kind);
    pen.stroke(lines(false), color, STROKES.closedLink);
    pen.stroke(lines(true), color, fromAbove ? { width: 1.5, alpha: 0.8 } : { alpha: 0.4 });
    if (pen.camera.scale > DETAIL_SCALE)
      pen.fill(
        lines(true).map((line) => pen.arrowhead(line, 3.5)),
        color,
        0.7,
      );
  }
}
