// Points, lines and boxes in the plane of the picture.

/** @type {(a: Point, b: Point) => number} */
const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(value: number, least: number, most: number) => number} */
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

/**
 * The line round a box.
 * @type {(bounds: Bounds) => Line}
 */
const ring = ([[left, bottom], [right, top]]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
  [left, bottom],
];

/** @type {(outline: Line) => Line} */
const closeLoop = (outline) => [...outline, outline[0]];

/** @type {(bounds: Bounds, point: Point) => boolean} */
const contains = ([low, high], point) =>
  [0, 1].every((axis) => low[axis] <= point[axis] && point[axis] <= high[axis]);

/** @type {(bounds: Bounds) => Point} */
const centreOf = ([low, high]) => [(low[0] + high[0]) / 2, (low[1] + high[1]) / 2];

/**
 * The box round some points, of which there must be one or more.
 * @type {(points: Point[]) => Bounds}
 */
function boundsOf(points) {
  return [Math.min, Math.max].map((pick) =>
    points.reduce((best, point) => [pick(best[0], point[0]), pick(best[1], point[1])], points[0]),
  );
}

/**
 * The box of a body with the middle of its feet here.
 * @type {(feet: Point, size: number[]) => Bounds}
 */
const bodyBounds = ([x, y], [width, height]) => [
  [x - width / 2, y],
  [x + width / 2, y + height],
];

/**
 * Negative if the outline runs clockwise.
 * @type {(outline: Line) => number}
 */
function signedArea(outline) {
  return outline.reduce((sum, [x, y], index) => {
    const [nextX, nextY] = outline[(index + 1) % outline.length];
    return sum + (x * nextY - nextX * y) / 2;
  }, 0);
}

/**
 * The mean height of some points of a 3D mesh, and zero in any other space.
 * @type {(points: Point[]) => number}
 */
const heightOf = (points) => points.reduce((sum, point) => sum + (point[2] ?? 0), 0) / points.length;
