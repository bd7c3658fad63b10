// Draws what only a navigation mesh has, as seen from above.

/** Below this many pixels in a metre, the sides of polygons would hide their colours. */
const SIDES_SCALE = 3;
/** The least radius of a disc, in pixels. */
const LEAST_DISC = 3;

function drawStoreys(pen, layers) {
  const [scenery, mesh] = [sceneryBatches(sceneryNow()), meshBatches[Number(layers.areas)](bakeNow())];
  const [shown, isClose] = [storeyNow(), pen.camera.scale >= SIDES_SCALE];
  mesh.forEach(({ fills, sides, edges }, storey) => {
    if (shown !== null && storey > shown) {
      fills.forEach((batch) => batch.draw(pen, { fill: COLORS.text, alpha: 0.05 }));
      return edges.draw(pen, { stroke: COLORS.text, alpha: 0.2 });
    }
    // The storeys below show dimly through the gaps in this one.
    if (storey === shown && storey > 0) pen.fill([ring(pen.camera.bounds)], COLORS.sky, 0.7);
    scenery[storey].floors.draw(pen, { fill: COLORS.floor });
    scenery[storey].walls.draw(pen, { fill: COLORS.wall });
    scenery[storey].rims.draw(pen, { stroke: COLORS.rim });
    fills.forEach((batch, fill) => batch.draw(pen, { fill }));
    if (layers.polygons && isClose) sides.draw(pen, { stroke: COLORS.mesh.edge, alpha: 0.16 });
    if (isClose) edges.draw(pen, { stroke: COLORS.mesh.edge, alpha: 0.8 });
  });
}

/** For each camera, the ground as it was last drawn, and all that that depended on. */
const groundCaches = new Map();

/** The level and its mesh. They are drawn anew only when they or the view change. */
function drawGround(pen, layers) {
  const { camera } = pen;
  const cache = groundCaches.get(camera) ?? { canvas: document.createElement("canvas"), causes: [] };
  groundCaches.set(camera, cache);
  const viewpoint = JSON.stringify([camera.bounds, camera.size, devicePixelRatio, layers, storeyNow()]);
  const causes = [viewpoint, sceneryNow(), bakeNow()];
  if (causes.some((cause, index) => cause !== cache.causes[index])) {
    const own = new Pen(camera, cache.canvas);
    if (layers.grid) drawGrid(own);
    drawStoreys(own, layers);
    cache.causes = causes;
  }
  if (cache.canvas.width * cache.canvas.height > 0) pen.context.drawImage(cache.canvas, 0, 0, ...camera.size);
}

function drawDisc(pen, index) {
  const { positions, facing, size } = data.agents[index];
  const [at, radius] = [positions[view.step], Math.max((size[0] / 2) * pen.camera.scale, LEAST_DISC)];
  paintBody(pen, index, pen.shape(at, radius - 0.75));
  if (radius <= LEAST_DISC) return;
  const nose = [0, 1].map((axis) => at[axis] + facing[view.step][axis] * pen.metres(radius));
  pen.fill([pen.arrowhead([at, nose], radius * 0.45)], COLORS.sky);
}
