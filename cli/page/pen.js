// Draws on a camera's canvas. Places are in metres; widths, dashes and text are in pixels.

const ring = ([[left, bottom], [right, top]]) => [
  [left, bottom],
  [right, bottom],
  [right, top],
  [left, top],
  [left, bottom],
];

const closed = (outline) => [...outline, outline[0]];

class Pen {
  /** Clears the canvas, and starts a picture. */
  constructor(camera, canvas = camera.canvas) {
    const [width, height] = camera.size;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.camera = camera;
    this.origin = camera.toScreen([0, 0]);
    this.labels = [];
    /** Multiplies every alpha, to dim what is on another storey. */
    this.strength = 1;
    this.context = canvas.getContext("2d");
    this.context.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(this.context, {
      lineJoin: "round",
      font: "12px system-ui, sans-serif",
      textBaseline: "middle",
    });
    this.context.fillStyle = COLORS.sky;
    this.context.fillRect(0, 0, width, height);
  }

  pixel([x, y]) {
    return [this.origin[0] + x * this.camera.scale, this.origin[1] - y * this.camera.scale];
  }

  /** The metres in so many pixels. */
  metres(pixels) {
    return pixels / this.camera.scale;
  }

  trace(lines) {
    this.context.beginPath();
    for (const line of lines) {
      line.forEach((point, index) => this.context[index ? "lineTo" : "moveTo"](...this.pixel(point)));
    }
  }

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

  fill(outlines, color, alpha = 1) {
    this.trace(outlines);
    Object.assign(this.context, { fillStyle: color, globalAlpha: alpha * this.strength });
    this.context.fill();
  }

  /** Draws faintly unless `strong`. */
  dimmed(strong, draw) {
    this.strength = strong ? 1 : 0.22;
    draw();
    this.strength = 1;
  }

  /** Fills or strokes a path that is in metres. */
  path(path, { fill, stroke, width = 1, alpha = 1 }) {
    const { context, camera } = this;
    context.save();
    context.transform(camera.scale, 0, 0, -camera.scale, ...this.origin);
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, globalAlpha: alpha });
    Object.assign(context, { lineWidth: this.metres(width), lineJoin: "bevel" });
    if (fill) context.fill(path);
    if (stroke) context.stroke(path);
    context.restore();
  }

  /** A regular polygon round a point, with its radius in pixels. */
  shape([x, y], radius, corners = 24, turn = 0) {
    return Array.from({ length: corners + 1 }, (_, index) => {
      const angle = turn + (2 * Math.PI * index) / corners;
      return [x + this.metres(radius) * Math.cos(angle), y + this.metres(radius) * Math.sin(angle)];
    });
  }

  /** The triangle at the end of a line, pointing along it. */
  arrowhead(line, radius) {
    const [from, to] = [line.at(-2) ?? line[0], line.at(-1)];
    const turn = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const back = this.metres(radius);
    return this.shape([to[0] - back * Math.cos(turn), to[1] - back * Math.sin(turn)], radius, 3, turn);
  }

  text(text, [x, y], color, align = "left") {
    Object.assign(this.context, { fillStyle: color, textAlign: align, globalAlpha: 1 });
    this.context.fillText(text, x, y);
  }

  /** A line of [text, colour] parts above a point, lifted clear of the labels before it. */
  label(parts, point) {
    const [HEIGHT, GAP] = [18, 5];
    const widths = parts.map(([text]) => this.context.measureText(text).width + GAP);
    const width = widths.reduce((sum, part) => sum + part, GAP);
    const [x, y] = this.pixel(point);
    const [right, bottom] = this.camera.size;
    if (x < 0 || x > right || y < 0 || y > bottom + HEIGHT) return;
    const box = { left: Math.max(0, Math.min(x - width / 2, right - width)), top: y - HEIGHT - 4, width };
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
}
