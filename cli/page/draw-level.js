// Draws the level, its bake and the findings of a check.

/** Below this many pixels in a metre, small things would only be clutter. */
const DETAIL_SCALE = 9;
/** With more findings than this, only the chosen one has a label. */
const MOST_LABELS = 100;

/** The round values of x and of y that are in sight, at least 40 pixels apart. */
function gridValues(pen) {
  const decade = 10 ** Math.floor(Math.log10(pen.metres(40)));
  const gap = [1, 2, 5, 10].map((factor) => factor * decade).find((metres) => metres >= pen.metres(40));
  const [low, high] = pen.camera.bounds;
  return [0, 1].map((axis) => {
    const first = Math.ceil(low[axis] / gap);
    return Array.from(
      { length: Math.floor(high[axis] / gap) - first + 1 },
      (_, index) => +((first + index) * gap).toFixed(3),
    );
  });
}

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

function drawRulers(pen) {
  const [xs, ys] = gridValues(pen);
  const bottom = pen.camera.size[1];
  for (const x of xs.filter((x) => pen.pixel([x, 0])[0] > 30))
    pen.text(x, [pen.pixel([x, 0])[0], bottom - 10], COLORS.ruler, "center");
  for (const y of ys.filter((y) => pen.pixel([0, y])[1] < bottom - 24))
    pen.text(liesInXz ? -y : y, [6, pen.pixel([0, y])[1]], COLORS.ruler);
}

function drawAreas(pen) {
  for (const { kind, outline, top } of areasNow().filter((area) => area.present)) {
    // A mesh's polygons have the colours of their areas already.
    const style = { dash: [2, 3], alpha: 0.8 };
    if (!fromAbove) pen.fill([outline], areaColor(kind), 0.3);
    else if (isInSight(outline[0][2], top)) pen.stroke([closed(outline)], areaColor(kind), style);
  }
}

/** One that reaches the floor above does not stand on it. */
const isObstacleInSight = ({ outline: [[, , bottom = 0]], top }) =>
  isInSight(bottom, Math.max(bottom, top - 0.5));

function drawObstacles(pen) {
  for (const obstacle of obstaclesNow()) {
    const [{ outline, known, present }, color] = [obstacle, obstacleColor(obstacle)];
    pen.dimmed(isObstacleInSight(obstacle), () => {
      if (present) pen.fill([outline], color, 0.35);
      pen.stroke([closed(outline)], color, {
        width: 1.5,
        dash: known && present ? [] : [4, 3],
        alpha: present ? 1 : 0.35,
      });
    });
  }
}

function drawFixtureLabels(pen) {
  if (pen.camera.scale < DETAIL_SCALE) return;
  for (const obstacle of obstaclesNow().filter((it) => it.name && it.present && isObstacleInSight(it))) {
    const [low, high] = boundsOf(obstacle.outline);
    pen.label([[obstacle.name, obstacleColor(obstacle)]], [(low[0] + high[0]) / 2, high[1]]);
  }
  for (const { name, positions } of data.platforms) {
    const [x, y] = positions[view.step];
    if (name) pen.label([[name, COLORS.tones.minor]], [x, y - 0.2 - pen.metres(24)]);
  }
}

function drawLinks(pen, bake) {
  const links = bake.links.filter(({ points }) => isInSight(points[0][2]) || isInSight(points.at(-1)[2]));
  for (const kind of new Set(links.map((link) => link.kind))) {
    const lines = (open) =>
      links.filter((link) => link.kind === kind && link.open === open).map((link) => link.points);
    const color = linkColor(kind);
    pen.stroke(lines(false), color, { dash: [2, 4], alpha: 0.3 });
    pen.stroke(lines(true), color, fromAbove ? { width: 1.5, alpha: 0.8 } : { alpha: 0.4 });
    if (pen.camera.scale > DETAIL_SCALE)
      pen.fill(
        lines(true).map((line) => pen.arrowhead(line, 3.5)),
        color,
        0.7,
      );
  }
}

function drawVerdicts(pen, width) {
  const { sound, doomed, findings } = data.survey;
  const paint = (floors, color, style) => {
    // Square ends keep a floor of no length in sight.
    if (!fromAbove) return pen.stroke(floors, color, { width, cap: "square", ...style });
    // A mesh is green already, and most of it is sound.
    if (floors !== sound)
      pen.fill(
        floors.filter(([corner]) => isInSight(corner[2])),
        color,
        0.75,
      );
  };
  if (view.finding) paint(view.finding.floors, COLORS.text, { width: width * 4, alpha: 0.35 });
  paint(sound, COLORS.verdicts.sound);
  paint(doomed, COLORS.verdicts.doomed);
  for (const { kind, floors } of findings) paint(floors, COLORS.verdicts[kind]);
}

function drawSurveyLabels(pen) {
  const { start, findings } = data.survey;
  pen.fill([pen.shape(start, 6)], COLORS.text);
  pen.label([["start", COLORS.text]], [start[0], start[1] + pen.metres(4)]);
  findings.forEach((finding, index) => {
    if (!isInSight(finding.floors[0][0][2])) return;
    if (findings.length > MOST_LABELS && finding !== view.finding) return;
    const [from, to] = boundsOf(finding.floors[0]);
    const parts = [[`${index + 1}`, COLORS.verdicts[finding.kind]]];
    if (finding === view.finding) parts.push([finding.cause, COLORS.text]);
    if (view.layers.labels) pen.label(parts, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  });
}
