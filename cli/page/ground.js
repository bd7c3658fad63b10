// Sorts a level and its mesh by storey and colour, into paths that are quick to draw again and again.

/** The width in metres of the squares that a batch is cut into, so that a close view draws only a few. */
const CHUNK = 32;
/** How many shades tell the low ground of a storey from the high. */
const SHADES = 8;

/** Lines and outlines that are drawn in one go. */
class Batch {
  /** @type {Map<string, { path: Path2D, bounds: Bounds }>} */
  chunks = new Map();

  /** @type {(points: Line, isClosed?: boolean) => void} */
  add(points, isClosed = true) {
    const key = `${Math.floor(points[0][0] / CHUNK)} ${Math.floor(points[0][1] / CHUNK)}`;
    const chunk = this.chunks.get(key) ?? { path: new Path2D(), bounds: [] };
    this.chunks.set(key, chunk);
    chunk.bounds = boundsOf([...chunk.bounds, ...points]);
    (isClosed ? closeLoop(points) : points).forEach(([x, y], index) =>
      chunk.path[index ? "lineTo" : "moveTo"](x, y),
    );
  }

  /**
   * Chunks are joined into one path, since filling them one by one would show their seams.
   * @type {(pen: Pen, style: PathStyle) => void}
   */
  draw(pen, style) {
    const [path, [low, high]] = [new Path2D(), pen.camera.bounds];
    for (const {
      path: part,
      bounds: [from, to],
    } of this.chunks.values()) {
      if ([0, 1].every((axis) => from[axis] <= high[axis] && low[axis] <= to[axis])) path.addPath(part);
    }
    pen.path(path, style);
  }
}

/**
 * Outlines that overlap cancel out unless they run the same way.
 * @type {(points: Line, sign?: number) => Line}
 */
const wound = (points, sign = 1) => (signedArea(points) * sign < 0 ? [...points].reverse() : points);

/** @type {<T>(make: (storey: number) => T) => T[]} */
const eachStorey = (make) => [...data.storeys, Infinity].map((_, storey) => make(storey));

/**
 * A ramp is on each storey that it reaches.
 * @type {(corners: Line) => number[]}
 */
function storeysOf(corners) {
  const reached = corners.map((corner) => storeyAt(corner[2]));
  const [low, high] = [Math.min(...reached), Math.max(...reached)];
  return Array.from({ length: high - low + 1 }, (_, above) => low + above);
}

/** For each storey, the least and the greatest height of its mesh, and the height that most of it is near. */
const storeyHeights = eachStorey((storey) => {
  const floors = picture.polygons
    .map(([corners]) => [heightOf(corners), Math.abs(signedArea(corners))])
    .filter(([height]) => storeyAt(height) === storey)
    .sort((a, b) => a[0] - b[0]);
  let left = floors.reduce((sum, [, area]) => sum + area, 0) / 2;
  const [low, usual, high] = [floors[0], floors.find(([, area]) => (left -= area) <= 0), floors.at(-1)].map(
    (floor) => floor?.[0] ?? 0,
  );
  return { low, usual, high };
});

/** For each storey, the level's floors, walls and thin walls. */
const sceneryBatches = remembered((/** @type {Scenery} */ scenery) => {
  const { outlines, segments, floors, blocks, triangles } = scenery;
  const storeys = eachStorey(() => ({ floors: new Batch(), walls: new Batch(), rims: new Batch() }));
  for (const rings of floors) rings.forEach((it, index) => storeys[0].floors.add(wound(it, index ? -1 : 1)));
  outlines.forEach((outline) => storeys[0].walls.add(liesInXz ? [...outline].reverse() : outline));
  segments.forEach((segment) => storeys[0].rims.add(segment, false));
  for (const points of blocks) {
    const outline = wound(points.slice(0, -1));
    const [bottom, top] = [points[points.length - 1][2], outline[0][2]];
    storeys.forEach(({ floors, walls, rims }, storey) => {
      const { usual } = storeyHeights[storey];
      const isWall = !hasHeight || (top > usual + 0.2 && bottom < usual + 1);
      if (!isWall && storeyAt(top) !== storey) return;
      (isWall ? walls : floors).add(outline);
      if (isWall) rims.add(outline);
    });
  }
  for (const triangle of triangles) {
    const { floors, rims } = storeys[storeyAt(heightOf(triangle))];
    if (Math.abs(signedArea(triangle)) < 1e-3) rims.add(triangle);
    else floors.add(wound(triangle));
  }
  return storeys;
});

/** @type {(polygon: Polygon, showsAreas: boolean) => string} */
function polygonColor([corners, , area, isOpen], showsAreas) {
  const { low, high } = storeyHeights[storeyAt(heightOf(corners))];
  if (area < 0) return COLORS.mesh.carved;
  if (area > 0 && showsAreas) return blend(COLORS.sky, areaColor(area), isOpen ? 0.6 : 0.25);
  if (!isOpen) return COLORS.floor;
  const rise = (heightOf(corners) - low) / Math.max(high - low, 2);
  return blend(COLORS.mesh.low, COLORS.mesh.high, Math.round(rise * SHADES) / SHADES);
}

/** For each storey, a bake's polygons by colour, and their sides and edges. */
const meshBatches = [false, true].map((showsAreas) =>
  remembered((/** @type {Bake} */ bake) => {
    const storeys = eachStorey(() => ({
      fills: /** @type {Map<string, Batch>} */ (new Map()),
      sides: new Batch(),
      edges: new Batch(),
    }));
    for (const polygon of bake.polygons) {
      const [[corners, edgeSides, , isOpen], color] = [polygon, polygonColor(polygon, showsAreas)];
      for (const { fills, sides, edges } of storeysOf(corners).map((storey) => storeys[storey])) {
        const fill = fills.get(color) ?? new Batch();
        fills.set(color, fill);
        fill.add(corners);
        if (!isOpen) continue;
        sides.add(corners);
        for (const side of edgeSides) edges.add([corners[side], corners[(side + 1) % corners.length]], false);
      }
    }
    return storeys;
  }),
);
