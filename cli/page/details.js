// On the page of a recording: what passed between the game and the library, for the chosen agent and moment.

/** @type {(point: Point) => boolean} */
const isZero = (point) => point.every((number) => number === 0);

/** @type {(index: number) => string[]} */
function routeDetails(index) {
  const { route, partial, goal, closest } = now(data.inner[index].plan);
  if (!goal) return ["no move"];
  const links = route.flatMap(([, link]) => link ?? []);
  return [
    `goal ${coordinates(goal)}`,
    route.length > 0 ? `next ${coordinates(route[0][0])}, of ${route.length}` : "not planned",
    links.length > 0 ? `by ${links.slice(0, 4).join(", ")}${links.length > 4 ? "…" : ""}` : "",
    partial && closest ? `ends short, at ${coordinates(closest)}` : "",
  ];
}

/** @type {(index: number) => [term: string, parts: string[]][]} */
function detailsOf(index) {
  const { positions, wanted, velocities, recorded } = agents[index];
  if (!recorded || !isPresent(index)) return [["Body", ["none in this step"]]];
  const { flags, groundVelocity, driving, stop, action, argument } = now(recorded.exchange);
  const [[delay, gravity, drag], { blocks }] = [now(recorded.learnt), now(data.inner[index].plan)];
  const body = [
    `at ${coordinates(positions[view.step])}`,
    `velocity ${coordinates(velocities[view.step])}`,
    ...flags,
    isZero(groundVelocity) ? "" : `ground moves ${coordinates(groundVelocity)}`,
  ];
  const command = [
    driving ? `velocity ${coordinates(wanted[view.step])}` : "not driving",
    stop ? "stop" : "",
    action === "none" ? "" : `${action}${argument ? ` ${coordinates(argument)}` : ""}`,
  ];
  return [
    ["Body", body],
    ["Command", command],
    ["Route", routeDetails(index)],
    ["Blocks", blocks.length > 0 ? blocks.map(coordinates) : ["none"]],
    ["Learnt", [`delay ${delay} s`, `gravity ${gravity} m/s²`, `drag ${drag}`]],
  ];
}

function updateDetails() {
  if (!agents[view.agent]?.recorded) return;
  panel("chosen").hidden = false;
  panel("chosen-name").textContent = agents[view.agent].name;
  const rows = detailsOf(view.agent).flatMap(([term, parts]) => [
    element("dt", {}, term),
    element("dd", {}, parts.filter(Boolean).join(" · ")),
  ]);
  fillList(panel("details"), rows);
}
