// Puts the picture and its small map together, and aims the camera.

/** Pixels kept free round the level. */
const MARGIN = 36;
/** Pixels in a metre: the most that a fit gives, the least at which bodies are legible, and a close view. */
const [LARGEST_FIT, LEGIBLE, CLOSE] = [70, 11, 26];
/** The small map, in pixels: its usual area, the border inside it, and its distance from the corner. */
const MAP = { area: 16000, padding: 6, offset: 10 };

const camera = new Camera(byId("view", HTMLCanvasElement));
const mapCamera = new Camera(byId("map", HTMLCanvasElement));

/** A long or a tall level gets a strip, and any other a patch of about the same area. */
function mapSize() {
  const [low, high] = levelBounds;
  const extent = [0, 1].map((axis) => Math.max(high[axis] - low[axis], 1));
  const scale = Math.min(
    ...extent.map((metres, axis) => (0.6 * camera.size[axis]) / metres),
    Math.sqrt(Math.min(MAP.area, (camera.size[0] * camera.size[1]) / 20) / (extent[0] * extent[1])),
  );
  return extent.map((metres) => Math.round(metres * scale) + 2 * MAP.padding);
}

const showsWholeLevel = () => levelBounds.every((corner) => contains(camera.bounds, corner));

/** Margins that keep clear of the small map, at the side where that loses less of the picture. */
function marginsBesideMap() {
  const [width, height] = mapSize().map((pixels) => pixels + MAP.offset);
  const isTall = width / camera.size[0] < height / camera.size[1];
  return { ...allRound(MARGIN), ...(isTall ? { right: MARGIN + width } : { top: MARGIN + height }) };
}

/**
 * Whether a point is in the picture, and not under the small map.
 * @type {(point: Point) => boolean}
 */
function isInPicture(point) {
  const [[x, y], [width, height]] = [camera.toScreen(point), mapSize()];
  const isUnderMap = x > camera.size[0] - width - MAP.offset && y < height + MAP.offset;
  return contains(camera.bounds, point) && (showsWholeLevel() || !isUnderMap);
}

function aimCamera() {
  if (view.camera === "fit") camera.fit(levelBounds, allRound(MARGIN), LARGEST_FIT);
  if (view.camera !== "follow") return;
  camera.track(middleOf(view.agent), levelBounds, allRound(MARGIN));
  if (!showsWholeLevel()) camera.track(middleOf(view.agent), levelBounds, marginsBesideMap());
}

/** @type {(pen: Pen) => void} */
function drawLevel(pen) {
  const { layers } = view;
  if (fromAbove) {
    drawGround(pen, layers);
  } else {
    if (layers.grid) drawGrid(pen);
    drawSideScenery(pen);
  }
  // A check has these in its ground, storey by storey.
  if (!(fromAbove && survey)) {
    if (layers.areas) drawAreas(pen, storeyNow());
    for (const it of obstaclesNow()) pen.dimmed(isObstacleOn(storeyNow(), it), () => drawObstacle(pen, it));
  }
  if (layers.links) drawLinks(pen, bakeNow());
  if (layers.spans) drawSpans(pen, bakeNow());
  drawPlatforms(pen);
}

/** @type {(pen: Pen) => void} */
function drawReplay(pen) {
  const { layers } = view;
  const lowestFirst = presentAgents().sort((a, b) => storeyOf(a) - storeyOf(b));
  /** @type {(draw: (pen: Pen, index: number) => void) => void} */
  const eachAgent = (draw) => {
    for (const index of lowestFirst) pen.dimmed(isOnShownStorey(placeOf(index)), () => draw(pen, index));
  };
  if (layers.ranges) eachAgent(drawRanges);
  if (layers.trails) eachAgent(drawTrail);
  if (layers.events) drawEvents(pen);
  if (layers.routes) eachAgent(drawRoute);
  eachAgent(drawBody);
  if (layers.blocks) eachAgent(drawBlocks);
  if (!layers.labels) return;
  eachAgent(drawAgentLabel);
  drawFixtureLabels(pen);
  if (layers.events) drawEventLabels(pen);
}

/** @type {(pen: Pen, survey: Survey) => void} */
function drawCheck(pen, survey) {
  if (view.finding) drawChosenFinding(pen, view.finding);
  if (!fromAbove) drawVerdictLines(pen, survey, 3);
  drawStartAndExits(pen, survey);
  if (!view.layers.labels) return;
  drawFindingLabels(pen, survey);
  drawFixtureLabels(pen);
}

function drawView() {
  const pen = new Pen(camera);
  drawLevel(pen);
  if (survey) drawCheck(pen, survey);
  else drawReplay(pen);
  if (view.layers.grid) drawRulers(pen);
}

/** The small map of the whole level, shown while some of it is out of sight. */
function drawMap() {
  const map = mapCamera.canvas;
  map.hidden = showsWholeLevel();
  if (map.hidden) return;
  [map.style.width, map.style.height] = mapSize().map((pixels) => `${pixels}px`);
  map.style.top = map.style.right = `${MAP.offset}px`;
  mapCamera.fit(levelBounds, allRound(MAP.padding));
  const pen = new Pen(mapCamera);
  if (fromAbove) drawGround(pen, { areas: true });
  else drawSideScenery(pen);
  if (survey && !fromAbove) drawVerdictLines(pen, survey, 1);
  for (const index of presentAgents()) pen.fill([pen.shape(middleOf(index), 3)], agentColor(index));
  pen.stroke([ring(camera.bounds)], COLORS.text, { alpha: 0.7 });
}
