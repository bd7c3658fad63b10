// Draws what only a navigation mesh has, as seen from above.

/** Below this many pixels in a metre, the sides of polygons would hide their colours. */
const SIDES_SCALE = 3;
/** The least radius of a disc, in pixels. */
const LEAST_DISC = 3;

/** @type {(pen: Pen, layers: Layers) => void} */
function drawStoreys(pen, layers) {
  const [scenery, mesh] = [sceneryBatches(sceneryNow()), meshBatches[Number(layers.areas)](bakeNow())];
  const [shown, isClose] = [storeyNow(), pen.camera.scale >= SIDES_SCALE];
  mesh.forEach(({ fills, sides, edges }, storey) => {
    if (shown !== null && storey > shown) {
      fills.forEach((batch) => batch.draw(pen, { fill: COLORS.text, alpha: 0.05 }));
      edges.draw(pen, { stroke: COLORS.text, alpha: 0.2 });
      return;
    }
    // The storeys below show dimly through the gaps in this one.
    if (storey === shown && storey > 0) pen.fill([ring(pen.camera.bounds)], COLORS.sky, 0.7);
    scenery[storey].floors.draw(pen, { fill: COLORS.floor });
    scenery[storey].walls.draw(pen, { fill: COLORS.wall });
    scenery[storey].rims.draw(pen, { stroke: COLORS.rim });
    fills.forEach((batch, fill) => batch.draw(pen, { fill }));
    if (layers.polygons && isClose) sides.draw(pen, { stroke: COLORS.mesh.edge, alpha: 0.16 });
    if (isClose) edges.draw(pen, { stroke: COLORS.mesh.edge, alpha: 0.8 });
    if (survey) drawCheckedStorey(pen, survey, storey, layers);
  });
}

/**
 * For each camera, the ground as it was last drawn, and all that that depended on.
 * @type {Map<Camera, { canvas: HTMLCanvasElement, causes: unknown[] }>}
 */
const groundCaches = new Map();

/**
 * The level and its mesh. They are drawn anew only when they or the view change.
 * @type {(pen: Pen, layers: Layers) => void}
 */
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
  const [width, height] = camera.size;
  if (cache.canvas.width * cache.canvas.height > 0) pen.context.drawImage(cache.canvas, 0, 0, width, height);
}

/**
 * In pixels.
 * @type {(camera: Camera, size: number[]) => number}
 */
const discRadius = (camera, [width]) => Math.max((width / 2) * camera.scale, LEAST_DISC);

/**
 * Shows which way an agent faces.
 * @type {(pen: Pen, index: number) => void}
 */
function drawNose(pen, index) {
  const { positions, facing, size } = agents[index];
  const [at, radius] = [positions[view.step], discRadius(pen.camera, size)];
  if (radius <= LEAST_DISC) return;
  const nose = pen.offset(at, facing[view.step][0] * radius, facing[view.step][1] * radius);
  pen.fill([pen.arrowhead([at, nose], radius * 0.45)], COLORS.sky);
}
