// The legend, which explains only the colours and marks that this page has.

/** @typedef {[name: string, draw: (pen: Pen) => void, isUsed?: boolean]} LegendEntry */

/** A sample is drawn round the origin, at one pixel to the metre. */
const SAMPLE_SIZE = [24, 16];
const SAMPLE_LINE = [
  [-10, 0],
  [10, 0],
];
const SAMPLE_BOX = ring([
  [-9, -5],
  [9, 5],
]);

/** @type {(color: string, style?: StrokeStyle) => LegendEntry[1]} */
const lineSample =
  (color, style = { width: 3 }) =>
  (pen) =>
    pen.stroke([SAMPLE_LINE], color, style);
/** @type {(color: string, alpha?: number) => LegendEntry[1]} */
const patchSample = (color, alpha) => (pen) => pen.fill([SAMPLE_BOX], color, alpha);
/** @type {(mark: keyof typeof MARKS, color: string, at?: Point) => LegendEntry[1]} */
const markSample =
  (mark, color, at = [0, 0]) =>
  (pen) =>
    MARKS[mark](pen, at, color);

/** @type {(survey: Survey) => LegendEntry[]} */
function checkEntries({ doomed, exits }) {
  const [{ verdicts }, sample] = [COLORS, fromAbove ? patchSample : lineSample];
  return [
    ["reachable, with a way back", sample(fromAbove ? COLORS.mesh.low : verdicts.sound)],
    ["unreachable", sample(verdicts.unreachable)],
    ["trap", sample(verdicts.trap)],
    ["leads only to traps", sample(verdicts.doomed), doomed.length > 0],
    ["start", (pen) => pen.fill([bodyOutline(pen, [0, fromAbove ? 0 : -6], [8, 12])], COLORS.text)],
    ["exit", markSample("exit", COLORS.text), exits.length > 0],
  ];
}

/** @type {() => LegendEntry[]} */
function agentEntries() {
  if (agents.length === 0) return [];
  const [{ layers }, [color]] = [view, COLORS.agents];
  /** @type {(test: (plan: Plan) => unknown) => boolean} */
  const anyPlan = (test) => data.inner.some(({ plan }) => plan.some(([, it]) => test(it)));
  return [
    ["route", lineSample(color, STROKES.route), layers.routes],
    [
      "route that ends short",
      lineSample(color, STROKES.partialRoute),
      layers.routes && anyPlan((it) => it.partial),
    ],
    [
      "route given up",
      lineSample(COLORS.text, STROKES.oldRoute),
      layers.events && data.events.some((it) => it.oldRoute),
    ],
    ["trail", lineSample(color, STROKES.trail), layers.trails],
    ["goal", markSample("goal", color, [-5, -15]), layers.routes],
    ["closest reachable", markSample("closest", color), layers.routes && anyPlan((it) => it.closest)],
    [
      "waypoint",
      markSample("waypoint", color),
      layers.routes && agents.some((it) => it.waypoints.length > 0),
    ],
    ["block", markSample("block", COLORS.tones.bad), layers.blocks && anyPlan((it) => it.blocks.length)],
    ["wanted velocity", (pen) => drawArrow(pen, SAMPLE_LINE)],
    ["alert and chase ranges", lineSample(color, STROKES.range), layers.ranges],
    ["fell out", markSample("fall", COLORS.tones.bad, [0, 2]), agents.some((it) => it.falls.length > 0)],
  ];
}

/** @type {() => LegendEntry[]} */
function bakeEntries() {
  const [{ spans, mesh }, { layers }] = [COLORS, view];
  /** @type {(name: string, kind: Span[0]) => LegendEntry} */
  const span = (name, kind) => [
    name,
    lineSample(spans[kind]),
    !!layers.spans && picture.spans.some(([it]) => it === kind),
  ];
  const linkKinds = layers.links ? [...new Set(picture.links.map((link) => link.kind))].sort() : [];
  /** @type {(kind: string) => LegendEntry} */
  const link = (kind) => [kind, lineSample(linkColor(kind), { width: 1.5 })];
  return [
    span("walkable", "open"),
    span("no stopping", "edge"),
    span("costly", "dear"),
    span("closed", "closed"),
    ["mesh", patchSample(mesh.low), fromAbove && !survey],
    [
      "higher on its storey",
      patchSample(mesh.high),
      storeyHeights.some(({ low, high }) => high - low > 0.25),
    ],
    ["carved", patchSample(mesh.carved), picture.polygons.some(([, , area]) => area < 0)],
    ...linkKinds.map(link),
    [
      "closed link",
      lineSample(COLORS.text, STROKES.closedLink),
      layers.links && picture.links.some((it) => !it.open),
    ],
  ];
}

/** @type {() => LegendEntry[]} */
function levelEntries() {
  /** @type {(part: keyof Scenery) => boolean} */
  const has = (part) => picture.sceneries.some((scenery) => scenery[part].length > 0);
  /** @type {(known: boolean, present: boolean, standable?: boolean) => LegendEntry[1]} */
  const obstacle =
    (known, present, standable = false) =>
    (pen) =>
      drawObstacle(pen, { outline: SAMPLE_BOX, known, standable, present });
  /** @type {(name: string, kind: number) => LegendEntry} */
  const area = (name, kind) => [
    name,
    patchSample(areaColor(kind), fromAbove ? 0.6 : 0.3),
    view.layers.areas && (kind > 0 || !fromAbove),
  ];
  return [
    ["solid", patchSample(fromAbove ? COLORS.wall : COLORS.solid), has("outlines") || has("blocks")],
    ["floor off the mesh", patchSample(COLORS.floor), fromAbove],
    ["one-way floor", lineSample(COLORS.oneWay, { width: 3, dash: [6, 2] }), has("oneWays")],
    ["ladder", lineSample(COLORS.ladder), has("ladders")],
    ["moving platform", lineSample(COLORS.platform), data.platforms.length > 0],
    ["obstacle", obstacle(true, true), data.obstacles.some((it) => it.known && !it.standable)],
    ["crate", obstacle(true, true, true), data.obstacles.some((it) => it.standable)],
    ["unseen obstacle", obstacle(false, true), data.obstacles.some((it) => !it.known)],
    ["absent obstacle", obstacle(true, false), picture.obstacles.flat().some(([, zone]) => !zone.present)],
    ...data.areaKinds.map(area),
    [
      "not walkable",
      patchSample(COLORS.spans.closed, 0.25),
      view.layers.areas && data.areas.some((kind) => kind >= data.areaKinds.length),
    ],
    [
      "just changed",
      lineSample(COLORS.chosen, STROKES.change),
      !!view.layers.events && data.events.some((it) => it.line),
    ],
  ];
}

function buildLegend() {
  const entries = [...(survey ? checkEntries(survey) : agentEntries()), ...bakeEntries(), ...levelEntries()];
  const rows = entries
    .filter(([, , isUsed = true]) => isUsed)
    .map(([name, draw]) => {
      const sample = element("canvas", {});
      [sample.style.width, sample.style.height] = SAMPLE_SIZE.map((pixels) => `${pixels}px`);
      draw(new Pen(new Camera(sample, SAMPLE_SIZE)));
      return element("span", {}, sample, name);
    });
  fillList(panel("legend"), rows);
}

/** @type {(shown: boolean) => void} */
function showLegend(shown) {
  panel("legend").hidden = !shown;
  panel("show-legend").ariaPressed = `${shown}`;
}
