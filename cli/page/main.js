// Puts the picture together, and answers the mouse, the keys and the clock.

/** Pixels kept free round the level. */
const MARGIN = 44;
/** Pixels in a metre: the most that a fit gives, the least at which bodies are legible, and a close view. */
const [LARGEST_FIT, LEGIBLE, CLOSE] = [70, 11, 26];

const camera = new Camera(byId("view"));
const mapCamera = new Camera(byId("map"));

function drawView() {
  const pen = new Pen(camera);
  const [{ layers }, bake] = [view, bakeNow()];
  const eachAgent = (draw) =>
    data.agents.forEach(({ positions }, index) =>
      pen.dimmed(isInSight(positions[view.step][2]), () => draw(pen, index)),
    );
  if (fromAbove) drawGround(pen, layers);
  if (!fromAbove && layers.grid) drawGrid(pen);
  if (!fromAbove) drawSideScenery(pen);
  if (layers.areas) drawAreas(pen);
  if (bake && layers.links) drawLinks(pen, bake);
  drawObstacles(pen);
  if (bake && layers.spans) drawSpans(pen, bake);
  drawPlatforms(pen);
  if (data.survey) drawVerdicts(pen, 3);
  if (layers.ranges) eachAgent(drawRanges);
  if (layers.trails) eachAgent(drawTrail);
  if (layers.routes) eachAgent(drawRoute);
  eachAgent(drawBody);
  if (layers.blocks) eachAgent(drawBlocks);
  if (layers.grid) drawRulers(pen);
  if (layers.labels) drawFixtureLabels(pen);
  if (layers.labels) eachAgent(drawAgentLabel);
  if (data.survey) drawSurveyLabels(pen);
}

/** The small map of the whole level, shown while some of it is out of sight. */
function drawMap() {
  const [[low, high], [seenLow, seenHigh]] = [levelBounds, camera.bounds];
  const map = mapCamera.canvas;
  map.hidden = [0, 1].every((axis) => seenLow[axis] <= low[axis] && high[axis] <= seenHigh[axis]);
  if (map.hidden) return;
  const extent = [0, 1].map((axis) => Math.max(high[axis] - low[axis], 1));
  // A long or a tall level gets a strip, and any other a patch of about the same area.
  const scale = Math.min(
    ...extent.map((metres, axis) => (0.6 * camera.size[axis]) / metres),
    Math.sqrt(22000 / (extent[0] * extent[1])),
  );
  [map.style.width, map.style.height] = extent.map((metres) => `${Math.round(metres * scale) + 12}px`);
  mapCamera.fit(levelBounds, 6);
  const pen = new Pen(mapCamera);
  if (fromAbove) drawGround(pen, { areas: true });
  else drawSideScenery(pen);
  if (data.survey) drawVerdicts(pen, 1);
  data.agents.forEach((_, index) => pen.fill([pen.shape(middleOf(index), 3)], agentColor(index)));
  pen.stroke([ring(camera.bounds)], COLORS.text, { alpha: 0.7 });
}

let frameWanted = false;
/** When the last frame of play was drawn, and the part of a step that it left over. */
const playClock = { time: null, spare: 0 };

/** Changes the view, and draws it again soon. */
function update(changes = {}) {
  Object.assign(view, changes);
  if (!frameWanted) requestAnimationFrame(frame);
  frameWanted = true;
}

function frame(time) {
  frameWanted = false;
  if (view.playing) advance(time);
  playClock.time = view.playing ? time : null;
  if (view.following) camera.track(middleOf(view.agent), levelBounds, MARGIN);
  drawView();
  drawMap();
  updateStoreys();
  for (const refresh of data.survey ? [updateFindings] : [updateAgents, updateEvents, updateControls])
    refresh();
}

function advance(time) {
  // A tab that was hidden goes on from where it was.
  const elapsed = Math.min((time - (playClock.time ?? time)) / 1000, 0.1);
  const steps = playClock.spare + (elapsed * byId("speed").value) / data.dt;
  playClock.spare = steps % 1;
  const step = Math.min(view.step + Math.floor(steps), data.steps - 1);
  update({ step, playing: step < data.steps - 1 });
}

const seek = (step) => update({ step: Math.min(Math.max(step, 0), data.steps - 1), playing: false });
const togglePlay = () =>
  update({ playing: !view.playing, step: view.step === data.steps - 1 ? 0 : view.step });

function follow(following) {
  if (following && camera.scale < LEGIBLE) camera.scale = CLOSE;
  update({ following: following && data.agents.length > 0 });
}

function fit() {
  camera.fit(levelBounds, MARGIN, LARGEST_FIT);
  follow(false);
}

function zoom(factor, pixel) {
  camera.zoom(factor, pixel);
  update();
}

function chooseAgent(agent) {
  const [[low, high], middle] = [camera.bounds, middleOf(agent)];
  update({ agent });
  byId("agents").children[agent].scrollIntoView({ block: "nearest" });
  if (middle.some((value, axis) => value < low[axis] || value > high[axis])) follow(true);
}

function chooseFinding(finding) {
  camera.fit(boundsOf(finding.floors.flat()), MARGIN * 2, CLOSE);
  update({ finding, storey: view.storey === "all" ? "all" : storeyAt(finding.floors[0][0][2]) });
}

function listenToPointer(canvas, onDrag) {
  const pixelOf = (event) => [event.offsetX, event.offsetY];
  let last = null;
  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    last = pixelOf(event);
    onDrag(last, last);
  };
  canvas.onpointermove = (event) => {
    if (last) onDrag(last, (last = pixelOf(event)));
  };
  canvas.onlostpointercapture = () => (last = null);
}

function listenToView() {
  const canvas = camera.canvas;
  listenToPointer(canvas, (from, to) => {
    camera.pan(to[0] - from[0], to[1] - from[1]);
    if (distance(from, to) > 0) follow(false);
  });
  listenToPointer(mapCamera.canvas, (_, to) => {
    camera.centre = mapCamera.toLevel(to);
    follow(false);
  });
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / 500), [event.offsetX, event.offsetY]);
  };
  canvas.onmousemove = (event) =>
    (byId("pointer").textContent = coordinates(camera.toLevel([event.offsetX, event.offsetY])));
  canvas.onmouseleave = () => (byId("pointer").textContent = "");
  canvas.onclick = (event) => {
    const point = camera.toLevel([event.offsetX, event.offsetY]);
    const hit = data.agents.findIndex(
      ({ size }, index) =>
        distance(point, middleOf(index)) < (fromAbove ? size[0] : Math.max(...size)) / 2 + 4 / camera.scale,
    );
    if (hit >= 0) chooseAgent(hit);
  };
  new ResizeObserver(() => update()).observe(canvas);
}

function listenToControls() {
  const stride = (event) => (event.shiftKey ? Math.round(1 / data.dt) : 1);
  const controls = [
    ["play", [" "], togglePlay],
    ["back", ["ArrowLeft"], (event) => seek(view.step - stride(event))],
    ["forward", ["ArrowRight"], (event) => seek(view.step + stride(event))],
    ["follow", ["f", "F"], () => follow(!view.following)],
    ["fit", ["0"], fit],
    ["zoom-in", ["+", "="], () => zoom(1.4)],
    ["zoom-out", ["-"], () => zoom(1 / 1.4)],
  ];
  for (const [id, , action] of controls) byId(id).onclick = action;
  document.onkeydown = (event) => {
    const control = controls.find(([, keys]) => keys.includes(event.key));
    const isTargetsOwn = event.target.matches(event.key === " " ? "select, [type=checkbox]" : "select");
    if (!control || isTargetsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    control[2](event);
  };
  byId("scrub").max = data.steps - 1;
  byId("scrub").oninput = (event) => seek(Number(event.target.value));
}

function startReplay() {
  const listEvents = () => {
    buildEvents(({ step, agent }) => {
      seek(step);
      chooseAgent(agent);
    });
    update();
  };
  byId("minor").onchange = listEvents;
  listEvents();
  buildAgents(chooseAgent);
  byId("agents").onscroll = () => update();
  // From above, discs and routes are legible however far away they are.
  if (!fromAbove && camera.scale < LEGIBLE && data.agents.length > 0) follow(true);
  // An address that ends in #t=4.5 opens paused at that time.
  const asked = Number.parseFloat(new URLSearchParams(location.hash.slice(1)).get("t"));
  if (Number.isFinite(asked)) seek(Math.round(asked / data.dt));
  else update({ playing: !matchMedia("(prefers-reduced-motion: reduce)").matches });
}

document.title = `${data.title} · Surefoot`;
document.body.className = data.survey ? "survey" : "replay";
byId("title").textContent = data.title;
buildLayers(() => {
  buildLegend();
  update();
});
buildLegend();
buildStoreys((storey) => update({ storey }));
listenToView();
listenToControls();
fit();
if (data.survey) buildFindings(chooseFinding);
else startReplay();
