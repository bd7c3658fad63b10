// Draws the agents, and what each of them knows.

const TRAIL_SECONDS = 3;
/** With more agents than this, only the chosen one has a label, a trail, a goal and an arrow. */
const CROWD = 12;
/** @type {(index: number) => boolean} */
const isInCrowd = (index) => agents.length > CROWD && index !== view.agent;

/**
 * The way over a link: its baked arc if there is one between these ends, or else a straight line.
 * @type {(bake: Bake, kind: string, from: Point, to: Point, begun: boolean) => Line}
 */
function linkLine(bake, kind, from, to, begun) {
  const NEAR = 0.05;
  const lines = bake.links.filter((link) => link.kind === kind).map((link) => link.points);
  const ending = lines.filter((line) => distance(line[line.length - 1], to) < NEAR);
  const rests = ending.map((line) => {
    const nearest = line.reduce((best, point) =>
      distance(point, from) < distance(best, from) ? point : best,
    );
    return begun ? line.slice(line.indexOf(nearest)) : line;
  });
  const [best] = rests.sort((a, b) => distance(a[0], from) - distance(b[0], from));
  return best && (begun || distance(best[0], from) < NEAR) ? best : [from, to];
}

/** @type {(pen: Pen, index: number, start: Point, route: Route) => Line} */
function routeLine(pen, index, start, route) {
  const line = [start];
  route.forEach(([point, link], place) =>
    line.push(...(link ? linkLine(bakeOf(index), link, line[line.length - 1], point, place === 0) : [point])),
  );
  // Lifted off the floor, each by its own amount, so that neither spans nor other routes hide it.
  return fromAbove ? line : line.map((point) => pen.offset(point, 0, 4 + 3 * (index % 3)));
}

/** @type {(pen: Pen, index: number) => void} */
function drawRoute(pen, index) {
  if (fallOf(index)) return;
  const { route, partial, goal, closest } = now(data.inner[index].plan);
  const color = agentColor(index);
  const emphasis = isInCrowd(index) ? { width: 1, alpha: 0.18 } : { alpha: index === view.agent ? 1 : 0.65 };
  const style = { ...(partial ? STROKES.partialRoute : STROKES.route), ...emphasis };
  pen.stroke([routeLine(pen, index, placeOf(index), route)], color, style);
  if (isInCrowd(index)) return;
  if (goal) MARKS.goal(pen, goal, color);
  if (closest) MARKS.closest(pen, closest, color);
  if (index === view.agent) for (const point of agents[index].waypoints) MARKS.waypoint(pen, point, color);
}

/** @type {(pen: Pen, index: number) => void} */
function drawBlocks(pen, index) {
  for (const block of now(data.inner[index].plan).blocks) MARKS.block(pen, block, COLORS.tones.bad);
}

/** @type {(pen: Pen, index: number) => void} */
function drawTrail(pen, index) {
  if (isInCrowd(index)) return;
  const first = Math.max(0, view.step - Math.round(TRAIL_SECONDS / data.dt));
  pen.stroke([agents[index].positions.slice(first, view.step + 1)], agentColor(index), STROKES.trail);
}

/** @type {(pen: Pen, index: number) => void} */
function drawRanges(pen, index) {
  const circles = (agents[index].ranges ?? []).map((range) =>
    pen.shape(placeOf(index), range * pen.camera.scale, 72),
  );
  pen.stroke(circles, agentColor(index), STROKES.range);
}

/**
 * A box in side view, and a disc from above.
 * @type {(pen: Pen, feet: Point, size: number[]) => Line}
 */
const bodyOutline = (pen, feet, size) =>
  fromAbove ? pen.shape(feet, discRadius(pen.camera, size) - 0.75) : ring(bodyBounds(feet, size));

/** @type {(pen: Pen, index: number) => void} */
function drawBody(pen, index) {
  const { positions, wanted, size } = agents[index];
  const [outline, fall] = [bodyOutline(pen, positions[view.step], size), fallOf(index)];
  pen.fill([outline], agentColor(index), now(data.inner[index].state).brain === "dead" ? 0.25 : 0.85);
  pen.stroke([outline], index === view.agent ? COLORS.chosen : agentColor(index), { width: 1.5 });
  (fromAbove ? drawNose : drawEye)(pen, index);
  if (fall) MARKS.fall(pen, middleOf(index), COLORS.tones.bad);
  if (fall || pen.camera.scale < DETAIL_SCALE || isInCrowd(index)) return;
  // The arrow is where the wanted velocity would take it in a quarter of a second.
  const tail = middleOf(index);
  const tip = [0, 1].map((axis) => tail[axis] + wanted[view.step][axis] / 4);
  if (distance(tail, tip) > pen.metres(6)) drawArrow(pen, [tail, tip]);
}

/** @type {(pen: Pen, index: number) => void} */
function drawAgentLabel(pen, index) {
  const { name, leader, size } = agents[index];
  if (isInCrowd(index) || pen.strength < 1 || (index !== leader && index !== view.agent)) return;
  const [text, tone] = doing(index);
  pen.labelAbove(
    [
      [name, agentColor(index)],
      [text, COLORS.tones[tone]],
    ],
    bodyOutline(pen, placeOf(index), size),
  );
}
