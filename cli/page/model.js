// The recorded data, and what the viewer has chosen to see of it.

/** @type {Data} */
const data = JSON.parse(document.getElementById("data")?.textContent ?? "");
const { picture, survey } = data;

const fromAbove = data.space !== "side";
const hasHeight = data.space === "mesh";
/** Whether the scenario's z runs down the picture. If not, its y runs up. */
const liesInXz = hasHeight || data.space === "top_down_xz";

/**
 * Points, from the millimetres by which each number differs from the last.
 * @type {(changes: number[]) => Point[]}
 */
function pointsOf(changes) {
  const last = hasHeight ? [0, 0, 0] : [0, 0];
  const points = [];
  for (let next = 0; next < changes.length;) {
    points.push(last.map((_, axis) => (last[axis] += changes[next++]) / 1000));
  }
  return points;
}

const agents = data.agents.map((agent) => ({
  ...agent,
  positions: pointsOf(agent.positions),
  wanted: pointsOf(agent.wanted),
  facing: pointsOf(agent.facing),
  velocities: pointsOf(agent.recorded?.velocities ?? []),
  get size() {
    return now(agent.sizes);
  },
}));

/** @type {View} */
const view = {
  step: 0,
  playing: false,
  agent: 0,
  camera: "fit",
  storey: survey ? "all" : "auto",
  finding: null,
  event: null,
  layers: survey
    ? { links: false, areas: true, labels: true, grid: true }
    : {
        [fromAbove ? "polygons" : "spans"]: true,
        links: true,
        routes: true,
        blocks: true,
        events: true,
        trails: true,
        ranges: false,
        areas: true,
        labels: true,
        grid: true,
      },
};

/**
 * How many of `items` have a key of `limit` or less. They are in order of their keys.
 * @type {<T>(items: T[], limit: number, keyOf: (item: T) => number) => number}
 */
function countUpTo(items, limit, keyOf) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * The present value of a track, or before it begins, its first.
 * @type {<T>(track: Track<T>) => T}
 */
const now = (track) => track[Math.max(countUpTo(track, view.step, ([step]) => step) - 1, 0)][1];

/**
 * Whether an agent has a body in this step. In a recording, agents come and go.
 * @type {(index: number) => boolean}
 */
const isPresent = (index) =>
  agents[index].recorded?.present.some(([first, end]) => first <= view.step && view.step < end) ?? true;
const presentAgents = () => [...agents.keys()].filter(isPresent);

/** A formation has one colour. */
const leaders = new Map([...new Set(agents.map((agent) => agent.leader))].map((it, rank) => [it, rank]));
/** @type {(index: number) => string} */
const agentColor = (index) => cycle(COLORS.agents, leaders.get(agents[index].leader) ?? 0);
/**
 * On a mesh, kind 0 is plain ground. A kind that has no name is not walkable.
 * @type {(kind: number) => string}
 */
const areaColor = (kind) =>
  kind < data.areaKinds.length
    ? cycle(COLORS.areas, fromAbove && kind > 0 ? kind - 1 : kind)
    : COLORS.spans.closed;

/**
 * Keeps a function's results for the last few things that it was called with.
 * @type {<K, V>(make: (key: K) => V, most?: number) => (key: K) => V}
 */
function remembered(make, most = 8) {
  const results = new Map();
  return (key) => {
    if (!results.has(key)) results.set(key, make(key));
    if (results.size > most) results.delete(results.keys().next().value);
    return results.get(key);
  };
}

/** @type {<T>(list: T[], runs: Runs) => T[]} */
const fromRuns = (list, runs) => runs.flatMap((run) => list.slice(...run));

/** @type {(number: number) => Bake} */
const bakeNumber = remembered((number) => {
  const { spans, polygons, links } = picture.bakes[number];
  return {
    spans: fromRuns(picture.spans, spans),
    polygons: fromRuns(picture.polygons, polygons),
    links: fromRuns(picture.links, links),
  };
}, 32);

/**
 * What a replay with no agents shows.
 * @type {Bake}
 */
const NO_BAKE = { spans: [], polygons: [], links: [] };

/** @type {(index: number) => Bake} */
const bakeOf = (index) => bakeNumber(now(data.inner[index].bake));
const bakeNow = () => (survey ? bakeNumber(0) : agents.length > 0 ? bakeOf(view.agent) : NO_BAKE);
const sceneryNow = () => picture.sceneries[now(picture.scenery)];
/** @type {() => Obstacle[]} */
const obstaclesNow = () =>
  data.obstacles.map((fixed, index) => ({ ...fixed, ...now(picture.obstacles[index]) }));
/** @type {() => Area[]} */
const areasNow = () => data.areas.map((kind, index) => ({ kind, ...now(picture.areas[index]) }));

/**
 * Where an agent left the level, if it has fallen out.
 * @type {(index: number) => Point | undefined}
 */
function fallOf(index) {
  const { falls, positions } = agents[index];
  const fall = falls.find(([first, end]) => first <= view.step && view.step < end);
  return fall && positions[fall[0]];
}

/**
 * Where to look for an agent's feet.
 * @type {(index: number) => Point}
 */
const placeOf = (index) => fallOf(index) ?? agents[index].positions[view.step];

/** @type {(index: number) => Point} */
const middleOf = (index) =>
  fromAbove ? placeOf(index) : centreOf(bodyBounds(placeOf(index), agents[index].size));

const storeyAt = (height = 0) => countUpTo(data.storeys, height, (cut) => cut);
/** @type {(index: number) => number} */
const storeyOf = (index) => storeyAt(placeOf(index)[2]);

/** The storey that is shown, or null for all of them. */
function storeyNow() {
  if (view.storey === "auto") return agents.length > 0 ? storeyOf(view.agent) : null;
  return view.storey === "all" ? null : view.storey;
}

/**
 * Whether any of what lies between two heights is on a storey. All is on the storey null.
 * @type {(storey: number | null, low: number, high?: number) => boolean}
 */
const isOn = (storey, low, high = low) =>
  storey === null || (storeyAt(low) <= storey && storey <= storeyAt(high));

/** @type {(point: Point) => boolean} */
const isOnShownStorey = (point) => isOn(storeyNow(), point[2]);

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
    ...agents.map((agent) => agent.positions[0]),
  ];
  const [low, high] = boundsOf(fixed.length > 0 ? fixed : bodyBounds([0, 0], [10, 10]));
  if (fromAbove) return [low, high];
  const heads = agents.flatMap(({ positions, size }) =>
    boundsOf(positions.filter(([, y]) => y >= low[1]).map(([x, y]) => [x, y + size[1]])),
  );
  return boundsOf([low, high, ...heads]);
})();

/**
 * What an agent is doing or, if it stands still, why.
 * @type {(index: number) => [string, Tone]}
 */
function doing(index) {
  const { activity, mode, brain, link, outcome, obstructed } = now(data.inner[index].state);
  if (!isPresent(index)) return ["not stepped", "minor"];
  if (fallOf(index)) return ["fell out of the level", "bad"];
  if (brain === "dead") return ["dead", "minor"];
  if (activity === "crossing" && link) return [link, "plain"];
  if (activity === "following" && obstructed) return ["to the closest point", "bad"];
  if (activity === "following") return [brain ?? (mode === "patrol" ? mode : "moving"), "plain"];
  if (activity !== "idle") return [activity.replaceAll("_", " "), "plain"];
  if (obstructed && outcome) return [outcome, "bad"];
  if (mode !== "idle") return [brain ?? mode, "plain"];
  if (outcome) return [outcome, outcome === "arrived" ? "good" : "minor"];
  return ["idle", "minor"];
}
