// Maps metres, with y up, to the pixels of a canvas.

const MIN_SCALE = 0.002;
const MAX_SCALE = 2000;

class Camera {
  constructor(canvas) {
    this.canvas = canvas;
    this.centre = [0, 0];
    /** Pixels in a metre. */
    this.scale = 30;
  }

  get size() {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  /** The corners of what is in sight. */
  get bounds() {
    const [width, height] = this.size;
    return [this.toLevel([0, height]), this.toLevel([width, 0])];
  }

  toScreen([x, y]) {
    const [width, height] = this.size;
    return [width / 2 + (x - this.centre[0]) * this.scale, height / 2 - (y - this.centre[1]) * this.scale];
  }

  toLevel([x, y]) {
    const [width, height] = this.size;
    return [this.centre[0] + (x - width / 2) / this.scale, this.centre[1] - (y - height / 2) / this.scale];
  }

  /** Shows all of a box, with a margin in pixels, no larger than `largest`. */
  fit([low, high], margin, largest = MAX_SCALE) {
    const scales = this.size.map(
      (pixels, axis) => (pixels - 2 * margin) / Math.max(high[axis] - low[axis], 1),
    );
    this.scale = Math.max(MIN_SCALE, Math.min(...scales, largest));
    this.centre = low.map((value, axis) => (value + high[axis]) / 2);
  }

  /** Centres on a point, as far as it can without leaving `bounds` for the void round it. */
  track(point, [low, high], margin) {
    this.centre = point.map((value, axis) => {
      const reach = (this.size[axis] / 2 - margin) / this.scale;
      const [least, most] = [Math.min(low[axis], value) + reach, Math.max(high[axis], value) - reach];
      return least > most ? (least + most) / 2 : Math.min(Math.max(value, least), most);
    });
  }

  pan(right, down) {
    this.centre = [this.centre[0] - right / this.scale, this.centre[1] + down / this.scale];
  }

  /** Zooms, keeping what is at `pixel` in its place. */
  zoom(factor, pixel = this.size.map((pixels) => pixels / 2)) {
    const before = this.toLevel(pixel);
    this.scale = Math.min(Math.max(this.scale * factor, MIN_SCALE), MAX_SCALE);
    const after = this.toLevel(pixel);
    this.centre = this.centre.map((value, axis) => value + before[axis] - after[axis]);
  }
}
