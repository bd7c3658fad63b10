// Draws on a camera's canvas. Places are in metres; widths, dashes and text are in pixels.

class Pen {
  /**
   * The labels so far, which later ones keep clear of.
   * @type {{ left: number, top: number, width: number }[]}
   */
  labels = [];
  /** Multiplies every alpha, to dim what is on another storey. */
  strength = 1;

  /**
   * Clears the canvas, and starts a picture.
   * @param {Camera} camera
   */
  constructor(camera, canvas = camera.canvas) {
    const [width, height] = camera.size;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.camera = camera;
    this.origin = camera.toScreen([0, 0]);
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, {
      lineJoin: "round",
      font: "12px system-ui, sans-serif",
      textBaseline: "middle",
    });
    this.context.fillStyle = COLORS.sky;
    this.context.fillRect(0, 0, width, height);
  }

  /** @type {(point: Point) => [number, number]} */
  pixel([x, y]) {
    return [this.origin[0] + x * this.camera.scale, this.origin[1] - y * this.camera.scale];
  }

  /**
   * The metres in so many pixels.
   * @type {(pixels: number) => number}
   */
  metres(pixels) {
    return pixels / this.camera.scale;
  }

  /**
   * The point so many pixels right of and above another.
   * @type {(point: Point, right: number, up: number) => Point}
   */
  offset([x, y], right, up) {
    return [x + this.metres(right), y + this.metres(up)];
  }

  /** @type {(lines: Line[]) => void} */
  trace(lines) {
    this.context.beginPath();
    for (const line of lines) {
      line.forEach((point, index) => this.context[index ? "lineTo" : "moveTo"](...this.pixel(point)));
    }
  }

  /** @type {(lines: Line[], color: string, style?: StrokeStyle) => void} */
  stroke(lines, color, { width = 1, dash = [], alpha = 1, cap = "butt" } = {}) {
    this.trace(lines);
    Object.assign(this.context, {
      strokeStyle: color,
      lineWidth: width,
      globalAlpha: alpha * this.strength,
      lineCap: cap,
    });
    this.context.setLineDash(dash);
    this.context.stroke();
  }

  /** @type {(outlines: Line[], color: string, alpha?: number) => void} */
  fill(outlines, color, alpha = 1) {
    this.trace(outlines);
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha * this.strength });
    this.context.fill();
  }

  /**
   * Draws faintly unless `strong`.
   * @type {(strong: boolean, draw: () => void) => void}
   */
  dimmed(strong, draw) {
    this.strength = strong ? 1 : 0.22;
    draw();
    this.strength = 1;
  }

  /**
   * Fills or strokes a path that is in metres.
   * @type {(path: Path2D, style: PathStyle) => void}
   */
  path(path, { fill, stroke, alpha = 1 }) {
    const { context, camera } = this;
    context.save();
    context.transform(camera.scale, 0, 0, -camera.scale, this.origin[0], this.origin[1]);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, globalAlpha: alpha });
    Object.assign(context, { lineWidth: this.metres(1), lineJoin: "bevel" });
    if (fill) context.fill(path);
    if (stroke) context.stroke(path);
    context.restore();
  }

  /**
   * A regular polygon round a point, with its radius in pixels.
   * @type {(centre: Point, radius: number, corners?: number, turn?: number) => Line}
   */
  shape([x, y], radius, corners = 24, turn = 0) {
    return Array.from({ length: corners + 1 }, (_, index) => {
      const angle = turn + (2 * Math.PI * index) / corners;
      return [x + this.metres(radius) * Math.cos(angle), y + this.metres(radius) * Math.sin(angle)];
    });
  }

  /**
   * The triangle at the end of a line, pointing along it.
   * @type {(line: Line, radius: number) => Line}
   */
  arrowhead(line, radius) {
    const [from, to] = [line.at(-2) ?? line[0], line[line.length - 1]];
    const turn = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const back = this.metres(radius);
    return this.shape([to[0] - back * Math.cos(turn), to[1] - back * Math.sin(turn)], radius, 3, turn);
  }

  /** @type {(text: string, pixel: number[], color: string, align?: CanvasTextAlign) => void} */
  text(text, [x, y], color, align = "left") {
    Object.assign(this.context, { fillStyle: color, textAlign: align, globalAlpha: 1 });
    this.context.fillText(text, x, y);
  }

  /**
   * A line of [text, colour] parts above a point, lifted clear of the labels before it.
   * @type {(parts: LabelPart[], point: Point) => void}
   */
  label(parts, point) {
    const [HEIGHT, GAP] = [18, 5];
    const widths = parts.map(([text]) => this.context.measureText(text).width + GAP);
    const width = widths.reduce((sum, part) => sum + part, GAP);
    const [x, y] = this.pixel(point);
    const [right, bottom] = this.camera.size;
    if (x < 0 || x > right || y < 0 || y > bottom + HEIGHT) return;
    const box = { left: Math.max(0, Math.min(x - width / 2, right - width)), top: y - HEIGHT - 4, width };
    /** @type {(other: typeof box) => boolean} */
    const covers = (other) =>
      box.left < other.left + other.width &&
      other.left < box.left + width &&
      Math.abs(box.top - other.top) < HEIGHT;
    while (this.labels.some(covers)) box.top -= HEIGHT / 2;
    this.labels.push(box);

    Object.assign(this.context, { fillStyle: COLORS.sky, globalAlpha: 0.8 });
    this.context.fillRect(box.left, box.top, width, HEIGHT);
    let left = box.left + GAP;
    parts.forEach(([text, color], index) => {
      this.text(text, [left, box.top + HEIGHT / 2 + 1], color);
      left += widths[index];
    });
  }

  /**
   * A label over the top of a shape.
   * @type {(parts: LabelPart[], shape: Line) => void}
   */
  labelAbove(parts, shape) {
    const [low, high] = boundsOf(shape);
    this.label(parts, [(low[0] + high[0]) / 2, high[1]]);
  }
}
