// Draws the level, its bake and the findings of a check.

/** Below this many pixels in a metre, small things would only be clutter. */
const DETAIL_SCALE = 9;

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
    pen.text(y, [6, pen.pixel([0, y])[1]], COLORS.ruler);
}

function ladderLines([[x, bottom], [, top]], pen) {
  const [HALF, RUNG] = [0.25, 0.4];
  const rails = [-HALF, HALF].map((side) => [
    [x + side, bottom],
    [x + side, top],
  ]);
  const [low, high] = pen.camera.bounds.map(([, y]) => Math.min(Math.max(y, bottom), top));
  for (let rung = Math.ceil(low / RUNG); pen.camera.scale > DETAIL_SCALE && rung * RUNG <= high; rung++) {
    rails.push([
      [x - HALF, rung * RUNG],
      [x + HALF, rung * RUNG],
    ]);
  }
  return rails;
}

function drawScenery(pen) {
  const { outlines, segments, oneWays, ladders } = sceneryNow();
  const width = Math.min(3, Math.max(1, pen.camera.scale / 8));
  pen.fill(outlines, COLORS.solid);
  pen.stroke(
    outlines.map((outline) => [...outline, outline[0]]),
    COLORS.rim,
  );
  pen.stroke(segments, COLORS.rim, { width });
  pen.stroke(
    ladders.flatMap((ladder) => ladderLines(ladder, pen)),
    COLORS.ladder,
    { width: width / 2 },
  );
  // Lowered a little, so that the span on top does not hide it.
  const lowered = oneWays.map((line) => line.map(([x, y]) => [x, y - pen.metres(width)]));
  pen.stroke(lowered, COLORS.oneWay, { width: width * 1.5, dash: [width * 3, width] });
}

function drawAreas(pen) {
  for (const { kind, corners } of now(data.fixtures).areas)
    pen.fill([ring(corners)], cycle(COLORS.areas, kind), 0.3);
}

function drawObstacles(pen) {
  for (const { corners, known, present } of now(data.fixtures).obstacles) {
    const color = known ? COLORS.known : COLORS.unseen;
    if (present) pen.fill([ring(corners)], color, 0.35);
    pen.stroke([ring(corners)], color, {
      width: 1.5,
      dash: known && present ? [] : [4, 3],
      alpha: present ? 1 : 0.35,
    });
  }
}

function drawPlatforms(pen) {
  for (const { width, stops, positions } of data.platforms) {
    const slab = ([x, y]) =>
      ring([
        [x - width / 2, y - 0.2],
        [x + width / 2, y],
      ]);
    pen.stroke([stops, ...stops.map(slab)], COLORS.platform, { dash: [2, 4], alpha: 0.4 });
    pen.fill([slab(positions[view.step])], COLORS.platform);
  }
}

function drawFixtureLabels(pen) {
  if (pen.camera.scale < DETAIL_SCALE) return;
  for (const {
    name,
    corners: [low, high],
    known,
    present,
  } of now(data.fixtures).obstacles) {
    if (name && present)
      pen.label([[name, known ? COLORS.known : COLORS.unseen]], [(low[0] + high[0]) / 2, high[1]]);
  }
  for (const { name, positions } of data.platforms) {
    const [x, y] = positions[view.step];
    if (name) pen.label([[name, COLORS.tones.minor]], [x, y - 0.2 - pen.metres(24)]);
  }
}

function drawSpans(pen, { spans }) {
  for (const [kind, color] of Object.entries(COLORS.spans)) {
    pen.stroke(
      spans.filter((span) => span[0] === kind).map((span) => span[1]),
      color,
      { width: 2 },
    );
  }
}

function drawLinks(pen, { links }) {
  for (const kind of new Set(links.map((link) => link.kind))) {
    const lines = (open) =>
      links.filter((link) => link.kind === kind && link.open === open).map((link) => link.points);
    const color = linkColor(kind);
    pen.stroke(lines(false), color, { dash: [2, 4], alpha: 0.3 });
    pen.stroke(lines(true), color, { alpha: 0.4 });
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
  // Square ends keep a floor of no length in sight.
  const paint = (floors, color, style) => pen.stroke(floors, color, { width, cap: "square", ...style });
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
    const [from, to] = finding.floors[0];
    const parts = [[`${index + 1}`, COLORS.verdicts[finding.kind]]];
    if (finding === view.finding) parts.push([finding.cause, COLORS.text]);
    if (view.layers.labels) pen.label(parts, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
  });
}
