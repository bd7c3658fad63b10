// Answers the mouse in the picture and in the small map.

/** A press that moves less than this many pixels is a click, and a click this near a body is on it. */
const CLICK_SLACK = 4;

/** @type {(event: MouseEvent) => number[]} */
const pixelOf = (event) => [event.offsetX, event.offsetY];

/**
 * How far a point is outside an agent as it is drawn, in metres.
 * @type {(index: number, point: Point) => number}
 */
function gapToAgent(index, point) {
  const [at, { size }] = [placeOf(index), agents[index]];
  if (fromAbove) return Math.max(distance(point, at) - discRadius(camera, size) / camera.scale, 0);
  const [low, high] = bodyBounds(at, size);
  return distance(
    point,
    [0, 1].map((axis) => clamp(point[axis], low[axis], high[axis])),
  );
}

/**
 * The agent at a point, on the storey that is shown. Of several it is the highest, and then the one whose
 * middle is nearest.
 * @type {(point: Point) => number | undefined}
 */
function agentAt(point) {
  const hits = presentAgents()
    .map((index) => ({ index, gap: gapToAgent(index, point), offset: distance(point, middleOf(index)) }))
    .filter(({ index, gap }) => gap <= CLICK_SLACK / camera.scale && isOnShownStorey(placeOf(index)));
  hits.sort((a, b) => a.gap - b.gap || storeyOf(b.index) - storeyOf(a.index) || a.offset - b.offset);
  return hits[0]?.index;
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {(pixel: number[]) => void} onClick
 * @param {(from: number[], to: number[]) => void} onDrag
 */
function listenToPresses(canvas, onClick, onDrag) {
  /** @type {{ last: number[], isDrag: boolean } | null} */
  let press = null;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.setPointerCapture(event.pointerId);
    press = { last: pixelOf(event), isDrag: false };
  };
  canvas.onpointermove = (event) => {
    if (!press || !event.isPrimary) return;
    if (!press.isDrag && distance(press.last, pixelOf(event)) < CLICK_SLACK) return;
    onDrag(press.last, pixelOf(event));
    press = { last: pixelOf(event), isDrag: true };
  };
  canvas.onpointerup = () => {
    if (press && !press.isDrag) onClick(press.last);
  };
  canvas.onlostpointercapture = () => (press = null);
}

function listenToPicture() {
  const { canvas } = camera;
  listenToPresses(
    canvas,
    (pixel) => {
      const agent = agentAt(camera.toLevel(pixel));
      if (agent !== undefined) chooseAgent(agent);
    },
    (from, to) => {
      camera.pan(to[0] - from[0], to[1] - from[1]);
      update({ camera: "free" });
    },
  );
  canvas.onwheel = (event) => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(Math.exp(-pixels / 500), pixelOf(event));
  };
  canvas.onmousemove = (event) =>
    (panel("pointer").textContent = coordinates(camera.toLevel(pixelOf(event))));
  canvas.onmouseleave = () => (panel("pointer").textContent = "");
  new ResizeObserver(() => update()).observe(canvas);
}

function listenToMap() {
  /** @type {(pixel: number[]) => void} */
  const goTo = (pixel) => {
    camera.centre = mapCamera.toLevel(pixel);
    update({ camera: "free" });
  };
  listenToPresses(mapCamera.canvas, goTo, (_, to) => goTo(to));
}
