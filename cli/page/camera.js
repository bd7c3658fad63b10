// Maps metres, with y up, to the pixels of a canvas.

const MIN_SCALE = 0.002;
const MAX_SCALE = 2000;

/** @type {(pixels: number) => Margins} */
const allRound = (pixels) => ({ left: pixels, right: pixels, top: pixels, bottom: pixels });

class Camera {
  centre = [0, 0];
  /** Pixels in a metre. */
  scale = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number[]} [fixedSize] In pixels, for a canvas whose size is not left to the layout.
   */
  constructor(canvas, fixedSize) {
    this.canvas = canvas;
    this.fixedSize = fixedSize;
  }

  get size() {
    return this.fixedSize ?? [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** The corners of what is in sight. */
  get bounds() {
    return this.boundsWithin(allRound(0));
  }

  /** @param {Margins} margins */
  boundsWithin({ left, right, top, bottom }) {
    const [width, height] = this.size;
    return [this.toLevel([left, height - bottom]), this.toLevel([width - right, top])];
  }

  /** @param {Point} point */
  toScreen([x, y]) {
    const [width, height] = this.size;
    return [width / 2 + (x - this.centre[0]) * this.scale, height / 2 - (y - this.centre[1]) * this.scale];
  }

  /** @param {number[]} pixel */
  toLevel([x, y]) {
    const [width, height] = this.size;
    return [this.centre[0] + (x - width / 2) / this.scale, this.centre[1] - (y - height / 2) / this.scale];
  }

  /**
   * The pixels that the margins leave.
   * @param {Margins} margins
   */
  room({ left, right, top, bottom }) {
    const [width, height] = this.size;
    return [Math.max(width - left - right, 1), Math.max(height - top - bottom, 1)];
  }

  /**
   * Puts a point in the middle of what the margins leave.
   * @type {(point: Point, margins: Margins) => void}
   */
  lookAt([x, y], { left, right, top, bottom }) {
    this.centre = [x + (right - left) / 2 / this.scale, y + (top - bottom) / 2 / this.scale];
  }

  /**
   * Shows all of a box, at a scale of `largest` or less.
   * @type {(bounds: Bounds, margins: Margins, largest?: number) => void}
   */
  fit([low, high], margins, largest = MAX_SCALE) {
    const scales = this.room(margins).map((pixels, axis) => pixels / Math.max(high[axis] - low[axis], 1));
    this.scale = clamp(Math.min(...scales), MIN_SCALE, largest);
    this.lookAt(centreOf([low, high]), margins);
  }

  /**
   * Centres on a point, as far as it can without showing the empty space round `bounds`.
   * @type {(point: Point, bounds: Bounds, margins: Margins) => void}
   */
  track(point, [low, high], margins) {
    const middle = this.room(margins).map((pixels, axis) => {
      const [value, reach] = [point[axis], pixels / 2 / this.scale];
      const [least, most] = [Math.min(low[axis], value) + reach, Math.max(high[axis], value) - reach];
      return least > most ? (least + most) / 2 : clamp(value, least, most);
    });
    this.lookAt(middle, margins);
  }

  /** @type {(right: number, down: number) => void} */
  pan(right, down) {
    this.centre = [this.centre[0] - right / this.scale, this.centre[1] + down / this.scale];
  }

  /**
   * Zooms, keeping what is at `pixel` in its place.
   * @type {(factor: number, pixel?: number[]) => void}
   */
  zoom(factor, pixel = this.size.map((pixels) => pixels / 2)) {
    const before = this.toLevel(pixel);
    this.scale = clamp(this.scale * factor, MIN_SCALE, MAX_SCALE);
    const after = this.toLevel(pixel);
    this.centre = this.centre.map((value, axis) => value + before[axis] - after[axis]);
  }
}
