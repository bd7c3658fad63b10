// The recorded data, and what the viewer has chosen to see of it.

const data = JSON.parse(document.getElementById("data").textContent);
const { picture } = data;

/** A point is how far right and up it is in the picture, and on a 3D mesh also how high. */
const fromAbove = data.space !== "side";
const hasHeight = data.space === "mesh";
/** Whether the scenario's z runs down the picture. If not, its y runs up. */
const liesInXz = hasHeight || data.space === "top_down_xz";

/** Points, from the millimetres by which each number differs from that of the point before. */
function pointsOf(changes) {
  const [points, last] = [[], hasHeight ? [0, 0, 0] : [0, 0]];
  for (let next = 0; next < changes.length;) {
    points.push(last.map((_, axis) => (last[axis] += changes[next++]) / 1000));
  }
  return points;
}

for (const agent of data.agents) {
  for (const key of ["positions", "wanted", "facing"]) agent[key] = pointsOf(agent[key]);
}

const COLORS = {
  sky: "#0e121a",
  grid: "#19202d",
  ruler: "#7d8aa0",
  text: "#dfe5ef",
  solid: "#2b3446",
  rim: "#56647f",
  oneWay: "#b99b6b",
  ladder: "#8f7a55",
  platform: "#d9e2f1",
  known: "#e5786d",
  unseen: "#e0b04f",
  agents: ["#6cb6ff", "#ff9b73", "#c8a2ff", "#f2dd6e", "#ff8fc0", "#6fe0d5", "#b5e36b", "#c3ccdb"],
  areas: ["#3f8ee8", "#f0643c", "#6fbf5a", "#b57be0", "#d6c24a"],
  floor: "#1a2230",
  wall: "#3a465e",
  mesh: { low: "#1c4a3d", high: "#3a8767", edge: "#5fd39b", carved: "#4d2429" },
  spans: { open: "#4cc38a", edge: "#2f7357", dear: "#d6c24a", closed: "#e5534b" },
  links: {
    jump: "#e9a23b",
    fall: "#5f9fe8",
    drop: "#45c4d4",
    climb: "#c58af0",
    teleport: "#f07ac0",
    step: "#9bb37a",
    platform: "#d9e2f1",
    custom: "#f0e27a",
  },
  tones: { good: "#6ad49f", bad: "#ff8178", plain: "#dfe5ef", minor: "#93a0b5" },
  verdicts: { sound: "#4cc38a", doomed: "#d6c24a", trap: "#ff6b61", unreachable: "#c58af0" },
};

const view = {
  step: 0,
  playing: false,
  agent: 0,
  following: false,
  /** A number from 0, "all", or "auto" for that of the chosen agent. */
  storey: data.survey ? "all" : "auto",
  finding: null,
  layers: data.survey
    ? { links: false, areas: true, labels: true, grid: true }
    : {
        [fromAbove ? "polygons" : "spans"]: true,
        links: true,
        routes: true,
        blocks: true,
        trails: true,
        ranges: false,
        areas: true,
        labels: true,
        grid: true,
      },
};

/** How many of `items` come at or before `step`. They are in order of `stepOf`. */
function countUpTo(items, step, stepOf) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (stepOf(items[middle]) <= step) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The present value of a track, which lists [step, value] for each change. */
const now = (track) => track[countUpTo(track, view.step, (change) => change[0]) - 1][1];

const cycle = (colors, index) => colors[index % colors.length];
/** A formation has one colour. */
const leaders = new Map([...new Set(data.agents.map((agent) => agent.leader))].map((it, rank) => [it, rank]));
const agentColor = (index) => cycle(COLORS.agents, leaders.get(data.agents[index].leader));
const linkColor = (kind) => COLORS.links[kind] ?? COLORS.text;
/** On a mesh, kind 0 is plain ground. A kind that has no name is not walkable. */
const areaColor = (kind) =>
  kind < data.areaKinds.length ? cycle(COLORS.areas, kind - (fromAbove && kind > 0)) : COLORS.spans.closed;
const obstacleColor = ({ known }) => (known ? COLORS.known : COLORS.unseen);

/** Keeps a function's results for the last few things that it was called with. */
function remembered(make, most = 8) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) results.set(key, make(key));
    if (results.size > most) results.delete(results.keys().next().value);
    return results.get(key);
  };
}

/** A bake's spans, polygons and links, which it lists as runs of places in the picture's own lists. */
const bakeNumber = remembered((number) => {
  const parts = Object.entries(picture.bakes[number]);
  return Object.fromEntries(
    parts.map(([name, runs]) => [name, runs.flatMap((run) => picture[name].slice(...run))]),
  );
}, 32);

const bakeOf = (agent) => bakeNumber(now(data.inner[agent].bake));
const bakeNow = () => (data.survey ? bakeNumber(0) : data.agents.length > 0 ? bakeOf(view.agent) : null);
const sceneryNow = () => picture.sceneries[now(picture.scenery)];
const obstaclesNow = () =>
  data.obstacles.map((fixed, index) => ({ ...fixed, ...now(picture.obstacles[index]) }));
const areasNow = () => data.areas.map((kind, index) => ({ kind, ...now(picture.areas[index]) }));

const storeyAt = (height = 0) => countUpTo(data.storeys, height, (cut) => cut);

/** The storey that is shown, or null for all of them. */
function storeyNow() {
  if (view.storey !== "auto") return view.storey === "all" ? null : Number(view.storey);
  return data.agents.length > 0 ? storeyAt(data.agents[view.agent].positions[view.step][2]) : null;
}

/** Whether any of what lies between two heights is on the storey that is shown. */
function isInSight(low, high = low) {
  const storey = storeyNow();
  return storey === null || (storeyAt(low) <= storey && storey <= storeyAt(high));
}

function middleOf(index) {
  const { positions, size } = data.agents[index];
  return [positions[view.step][0], positions[view.step][1] + (fromAbove ? 0 : size[1] / 2)];
}

/** The corners of the box round some points. */
function boundsOf(points) {
  if (points.length === 0)
    return [
      [0, 0],
      [10, 10],
    ];
  const fold = (pick) =>
    points.reduce((best, point) => [pick(best[0], point[0]), pick(best[1], point[1])], points[0]);
  return [fold(Math.min), fold(Math.max)];
}

/** Holds the level and all that moves over it, but not the way down of a body that falls out. */
const levelBounds = (() => {
  const zones = [...picture.obstacles, ...picture.areas].flat();
  const fixed = [
    ...picture.sceneries.flatMap(({ floors, ...rest }) => [
      ...floors.flat(2),
      ...Object.values(rest).flat(2),
    ]),
    ...picture.polygons.flatMap(([corners]) => corners),
    ...zones.flatMap(([, { outline }]) => outline),
    ...data.platforms.flatMap((platform) => platform.stops),
    ...data.agents.map((agent) => agent.positions[0]),
  ];
  const [low, high] = boundsOf(fixed);
  if (fromAbove) return [low, high];
  const heads = data.agents.flatMap(({ positions, size }) =>
    boundsOf(positions.filter(([, y]) => y >= low[1]).map(([x, y]) => [x, y + size[1]])),
  );
  return boundsOf([low, high, ...heads]);
})();

/** What an agent is doing or, if it stands still, why: a few words and their tone. */
function doing(index) {
  const { activity, mode, brain, link, outcome, obstructed } = now(data.inner[index].state);
  if (brain === "dead") return ["dead", "minor"];
  if (activity === "crossing" && link) return [link, "plain"];
  if (activity === "following" && obstructed) return ["to the closest point", "bad"];
  if (activity === "following") return [brain ?? (mode === "patrol" ? mode : "moving"), "plain"];
  if (activity !== "idle") return [activity, "plain"];
  if (obstructed && outcome) return [outcome, "bad"];
  if (mode !== "idle") return [brain ?? mode, "plain"];
  if (outcome) return [outcome, outcome === "arrived" ? "good" : "minor"];
  return ["idle", "minor"];
}
