// The list of events, its filters, and its marks on the timeline.

const agentFilter = byId("event-agent", HTMLSelectElement);
const kindFilter = byId("event-kind", HTMLSelectElement);

const eventList = {
  /**
   * Those that pass the filters.
   * @type {ReplayEvent[]}
   */
  events: [],
  /**
   * One for each of them.
   * @type {HTMLElement[]}
   */
  rows: [],
  /** How many of them are shown as having happened. */
  past: 0,
};

/**
 * A change to the level may explain what any agent does, so it passes for each.
 * @type {(event: ReplayEvent) => boolean}
 */
function passesFilters({ agent, kind, tone }) {
  const fitsAgent = agentFilter.value === "all" || agent === null || `${agent}` === agentFilter.value;
  return (
    fitsAgent && (kindFilter.value === "main" ? tone !== "minor" : ["all", kind].includes(kindFilter.value))
  );
}

function buildEventFilters() {
  agents.forEach(({ name }, index) => agentFilter.add(new Option(name, `${index}`)));
  for (const kind of [...new Set(data.events.map((event) => event.kind))].sort())
    kindFilter.add(new Option(kind));
  kindFilter.onchange = buildEvents;
  agentFilter.onchange = () => {
    buildEvents();
    if (agentFilter.value !== "all") chooseAgent(Number(agentFilter.value));
  };
}

/** @type {(event: ReplayEvent) => HTMLElement} */
function eventRow(event) {
  const { step, agent, text, tone } = event;
  const who = agent === null ? [] : [tinted("b", agentColor(agent), agents[agent].name)];
  const words = element("span", {}, ...who, tinted("span", COLORS.tones[tone], text));
  return element(
    "button",
    { className: "future", onclick: () => chooseEvent(event) },
    element("time", {}, seconds(step)),
    words,
  );
}

/** @type {(event: ReplayEvent) => HTMLElement} */
function timelineMark({ step, tone }) {
  const mark = element("i", {});
  mark.style.left = `${(100 * step) / Math.max(1, data.steps - 1)}%`;
  mark.style.background = COLORS.tones[tone];
  return mark;
}

function buildEvents() {
  const events = data.events.filter(passesFilters);
  Object.assign(eventList, { events, rows: events.map(eventRow), past: 0 });
  fillList(panel("events"), eventList.rows);
  fillList(panel("marks"), events.map(timelineMark));
  panel("event-count").textContent = `${events.length} of ${data.events.length}`;
  update();
}

/** Dims the events still to come, and keeps the latest in sight. */
function updateEvents() {
  const [list, { events, rows }] = [panel("events"), eventList];
  markChosen(list, view.event?.step === view.step ? rows[events.indexOf(view.event)] : undefined);
  const past = countUpTo(events, view.step, (event) => event.step);
  if (past === eventList.past) return;
  for (let index = Math.min(past, eventList.past); index < Math.max(past, eventList.past); index++) {
    rows[index].classList.toggle("future", index >= past);
  }
  eventList.past = past;
  if (!list.matches(":hover")) list.scrollTop = (rows[past - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}
