// Draws what only a side view has.

/** @type {(ladder: Line, pen: Pen) => Line[]} */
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

/** @type {(pen: Pen) => void} */
function drawSideScenery(pen) {
  const { outlines, segments, oneWays, ladders } = sceneryNow();
  const width = Math.min(3, Math.max(1, pen.camera.scale / 8));
  pen.fill(outlines, COLORS.solid);
  pen.stroke(outlines.map(closeLoop), COLORS.rim);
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

/** @type {(pen: Pen) => void} */
function drawPlatforms(pen) {
  for (const { width, stops, positions } of data.platforms) {
    const position = positions[view.step];
    if (!position) continue;
    /** @type {(top: Point) => Line} */
    const slab = ([x, y]) =>
      ring([
        [x - width / 2, y - 0.2],
        [x + width / 2, y],
      ]);
    pen.stroke([stops, ...stops.map(slab)], COLORS.platform, { dash: [2, 4], alpha: 0.4 });
    pen.fill([slab(position)], COLORS.platform);
  }
}

/** @type {(pen: Pen, bake: Bake) => void} */
function drawSpans(pen, { spans }) {
  for (const [kind, color] of Object.entries(COLORS.spans)) {
    pen.stroke(
      spans.filter((span) => span[0] === kind).map((span) => span[1]),
      color,
      { width: 2 },
    );
  }
}

/**
 * Shows which way an agent faces.
 * @type {(pen: Pen, index: number) => void}
 */
function drawEye(pen, index) {
  const { positions, facing, size } = agents[index];
  const [[x, y], [width, height]] = [positions[view.step], size];
  if (pen.camera.scale < DETAIL_SCALE) return;
  const eye = [x + facing[view.step][0] * width * 0.22, y + height - Math.min(width, height) * 0.3];
  pen.fill([pen.shape(eye, Math.min(width, height) * 0.12 * pen.camera.scale)], COLORS.sky);
}
