// Draws what has just happened: changes to the level, and the routes that agents gave up.

/** For how long after an event it is drawn. */
const EVENT_SECONDS = 1.5;

function recentEvents() {
  const [first, end] = [view.step - EVENT_SECONDS / data.dt, view.step].map((step) =>
    countUpTo(data.events, step, (event) => event.step),
  );
  return data.events.slice(first, end);
}

/** @type {(pen: Pen) => void} */
function drawEvents(pen) {
  for (const { step, agent, line, oldRoute } of recentEvents()) {
    if (line) pen.dimmed(isOnShownStorey(line[0]), () => pen.stroke([line], COLORS.chosen, STROKES.change));
    if (oldRoute && agent !== null && !isInCrowd(agent)) {
      const way = routeLine(pen, agent, agents[agent].positions[step], oldRoute);
      pen.dimmed(isOnShownStorey(placeOf(agent)), () => pen.stroke([way], COLORS.text, STROKES.oldRoute));
    }
  }
}

/** @type {(pen: Pen) => void} */
function drawEventLabels(pen) {
  for (const { line, text } of recentEvents()) {
    if (line && isOnShownStorey(line[0])) pen.labelAbove([[text, COLORS.chosen]], line);
  }
}
