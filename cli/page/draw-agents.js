// Draws the agents, and what each of them knows.

const TRAIL_SECONDS = 3;
/** With more agents than this, only the chosen one has a label, a trail, a goal and an arrow. */
const CROWD = 12;
const isInCrowd = (index) => data.agents.length > CROWD && index !== view.agent;

const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** The way over a link: its baked arc if there is one between these ends, or else a straight line. */
function linkLine(bake, kind, from, to, begun) {
  const NEAR = 0.05;
  const ending = bake.links.filter((link) => link.kind === kind && distance(link.points.at(-1), to) < NEAR);
  const nearest = (points) =>
    points.reduce((best, point) => (distance(point, from) < distance(best, from) ? point : best));
  const rests = ending.map(({ points }) => (begun ? points.slice(points.indexOf(nearest(points))) : points));
  const [best] = rests.sort((a, b) => distance(a[0], from) - distance(b[0], from));
  return best && (begun || distance(best[0], from) < NEAR) ? best : [from, to];
}

function drawRoute(pen, index) {
  const { route, partial, goal, closest } = now(data.inner[index].plan);
  const bake = bakeOf(index);
  const color = agentColor(index);
  const line = [data.agents[index].positions[view.step]];
  route.forEach(([point, link], place) =>
    line.push(...(link ? linkLine(bake, link, line.at(-1), point, place === 0) : [point])),
  );
  // Lifted off the floor, each by its own amount, so that neither spans nor other routes hide it.
  const lift = fromAbove ? 0 : pen.metres(4 + 3 * (index % 3));
  pen.stroke([line.map(([x, y]) => [x, y + lift])], color, {
    width: isInCrowd(index) ? 1 : 2,
    dash: partial ? [6, 4] : [],
    alpha: index === view.agent ? 1 : isInCrowd(index) ? 0.18 : 0.65,
  });
  if (isInCrowd(index)) return;

  if (goal) {
    const [x, y] = goal;
    const at = (right, up) => [x + pen.metres(right), y + pen.metres(up)];
    pen.stroke([[goal, at(0, 22)]], color, { width: 1.5 });
    pen.fill([[at(0, 22), at(12, 17), at(0, 12)]], color);
  }
  if (closest) pen.stroke([pen.shape(closest, 6, 4)], color, { width: 2 });
  if (index === view.agent) {
    pen.stroke(
      data.agents[index].waypoints.map((point) => pen.shape(point, 4)),
      color,
      { width: 1.5 },
    );
  }
}

function drawBlocks(pen, index) {
  for (const [x, y] of now(data.inner[index].plan).blocks) {
    const [a, b, c, d] = pen.shape([x, y], 8, 4, Math.PI / 4);
    pen.stroke(
      [
        [a, c],
        [b, d],
      ],
      COLORS.tones.bad,
      { width: 3, cap: "round" },
    );
  }
}

function drawTrail(pen, index) {
  if (isInCrowd(index)) return;
  const first = Math.max(0, view.step - Math.round(TRAIL_SECONDS / data.dt));
  const trail = data.agents[index].positions.slice(first, view.step + 1);
  pen.stroke([trail], agentColor(index), { width: 2, dash: [0.1, 5], cap: "round", alpha: 0.8 });
}

function drawRanges(pen, index) {
  const { ranges, positions } = data.agents[index];
  const circles = (ranges ?? []).map((range) =>
    pen.shape(positions[view.step], range * pen.camera.scale, 72),
  );
  pen.stroke(circles, agentColor(index), { dash: [3, 5], alpha: 0.5 });
}

function paintBody(pen, index, outline) {
  pen.fill([outline], agentColor(index), now(data.inner[index].state).brain === "dead" ? 0.25 : 0.85);
  pen.stroke([outline], index === view.agent ? "#fff" : agentColor(index), { width: 1.5 });
}

function drawBody(pen, index) {
  (fromAbove ? drawDisc : drawBox)(pen, index);
  if (pen.camera.scale < DETAIL_SCALE || isInCrowd(index)) return;
  const { wanted } = data.agents[index];
  // The arrow is where the wanted velocity would take it in a quarter of a second.
  const middle = middleOf(index);
  const arrow = [middle, middle.map((value, axis) => value + wanted[view.step][axis] / 4)];
  if (distance(...arrow) > pen.metres(6)) {
    pen.stroke([arrow], "#fff", { width: 1.5 });
    pen.fill([pen.arrowhead(arrow, 4)], "#fff");
  }
}

function drawAgentLabel(pen, index) {
  const { name, leader, positions, size } = data.agents[index];
  if (isInCrowd(index) || pen.strength < 1 || (index !== leader && index !== view.agent)) return;
  const [[x, y], [text, tone]] = [positions[view.step], doing(index)];
  pen.label(
    [
      [name, agentColor(index)],
      [text, COLORS.tones[tone]],
    ],
    [x, y + (fromAbove ? size[0] / 2 : size[1])],
  );
}
