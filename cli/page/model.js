// The recorded data, and what the viewer has chosen to see of it.

const data = JSON.parse(document.getElementById("data").textContent);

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
  finding: null,
  layers: data.survey
    ? { links: false, areas: true, labels: true, grid: true }
    : {
        spans: true,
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
const agentColor = (index) => cycle(COLORS.agents, index);
const linkColor = (kind) => COLORS.links[kind] ?? COLORS.text;
const sceneryNow = () => data.sceneries[now(data.scenery)];
const bakeNow = () =>
  data.survey ? data.bakes[0] : data.inner[view.agent] && data.bakes[now(data.inner[view.agent].bake)];

function middleOf(index) {
  const { positions, size } = data.agents[index];
  return [positions[view.step][0], positions[view.step][1] + size[1] / 2];
}

/** The corners of the box round some points. */
function boundsOf(points) {
  if (points.length === 0)
    return [
      [0, 0],
      [10, 10],
    ];
  const fold = (pick) => points.reduce((best, point) => [pick(best[0], point[0]), pick(best[1], point[1])]);
  return [fold(Math.min), fold(Math.max)];
}

/** Holds the level and all that moves over it, but not the way down of a body that falls out. */
const levelBounds = (() => {
  const fixed = [
    ...data.sceneries.flatMap((scenery) => Object.values(scenery).flat(2)),
    ...data.fixtures.flatMap(([, { obstacles, areas }]) =>
      [...obstacles, ...areas].flatMap((box) => box.corners),
    ),
    ...data.platforms.flatMap((platform) => platform.stops),
    ...data.agents.map((agent) => agent.positions[0]),
  ];
  const [low, high] = boundsOf(fixed);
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
