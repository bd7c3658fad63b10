// The lists and controls round the picture. Names come from users' files, so they are only ever set as text.

const byId = (id) => document.getElementById(id);
const seconds = (step) => (step * data.dt).toFixed(data.dt < 0.01 ? 3 : 2);
/** A point in the scenario's own axes. The pointer has no height. */
function coordinates([right, up, height]) {
  const numbers = liesInXz ? [right, hasHeight ? height : 0, -up] : [right, up];
  const text = (value) => (value === undefined ? "_" : (Math.abs(value) < 0.005 ? 0 : value).toFixed(2));
  return numbers.map(text).join(", ");
}

/** An element with text or other elements in it. */
function element(tag, { style, ...properties }, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  Object.assign(made.style, style);
  made.append(...children);
  return made;
}

const tinted = (tag, color, text) => element(tag, { style: { color } }, text);

function fillList(id, rows) {
  byId(id).replaceChildren();
  for (const row of rows) byId(id).append(row);
}

function buildLayers(changed) {
  fillList(
    "layers",
    Object.entries(view.layers).map(([name, checked]) => {
      const onchange = (event) => {
        view.layers[name] = event.target.checked;
        changed();
      };
      return element("label", {}, element("input", { type: "checkbox", checked, onchange }), ` ${name}`);
    }),
  );
}

function buildStoreys(choose) {
  const { storeys } = data;
  byId("storeys").hidden = storeys.length === 0;
  if (storeys.length === 0) return;
  const metres = (cut) => `${cut.toFixed(1)} m`;
  const range = (storey) =>
    storey === 0 ? `Below ${metres(storeys[0])}` : `From ${metres(storeys[storey - 1])}`;
  const choices = [
    ...(data.survey ? [] : [["auto", "Auto", "The storey of the chosen agent"]]),
    ["all", "All", "Every storey, one over the other"],
    ...[...storeys, Infinity].map((_, storey) => [storey, `${storey + 1}`, range(storey)]),
  ];
  for (const [value, text, title] of choices) {
    byId("storeys").append(element("button", { value, title, onclick: () => choose(value) }, text));
  }
}

function updateStoreys() {
  for (const button of byId("storeys").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", [view.storey, storeyNow()].map(String).includes(button.value));
  }
}

/** Explains only the colours that this level uses. */
function buildLegend() {
  const { spans, verdicts } = COLORS;
  const hasSpan = (kind) => picture.spans.some((span) => span[0] === kind);
  const hasObstacle = (known) => data.obstacles.some((obstacle) => obstacle.known === known);
  const floors = data.survey
    ? [
        ["there and back", verdicts.sound],
        ["leads only to traps", verdicts.doomed],
        ["trap", verdicts.trap],
        ["unreachable", verdicts.unreachable],
      ]
    : [
        [fromAbove ? "mesh" : "span", spans.open],
        ["carved", COLORS.mesh.carved, picture.polygons.some(([, , area]) => area < 0)],
        ["no stopping", spans.edge, hasSpan("edge")],
        ["costly", spans.dear, hasSpan("dear")],
        ["closed", spans.closed, hasSpan("closed")],
      ];
  const linkKinds = new Set(picture.links.map((link) => link.kind));
  const entries = [
    ...floors,
    ...[...linkKinds].map((kind) => [kind, linkColor(kind), view.layers.links]),
    ["one-way floor", COLORS.oneWay, picture.sceneries.some((scenery) => scenery.oneWays.length > 0)],
    ["obstacle", COLORS.known, hasObstacle(true)],
    ["unseen obstacle", COLORS.unseen, hasObstacle(false)],
    ...data.areaKinds.map((name, kind) => [name, areaColor(kind), kind > 0 || !fromAbove]),
  ];
  const used = entries.filter(([, , inUse = true]) => inUse);
  fillList(
    "legend",
    used.map(([name, background]) => element("span", {}, element("i", { style: { background } }), name)),
  );
}

function buildAgents(choose) {
  fillList(
    "agents",
    data.agents.map(({ name }, index) =>
      element(
        "button",
        { onclick: () => choose(index) },
        tinted("b", agentColor(index), name),
        element("span", {}),
        element("small", {}, "\u00a0"),
      ),
    ),
  );
}

function updateAgents() {
  const list = byId("agents");
  // Writing to every row of a crowd would take longer than drawing it. Reading first lays them out only once.
  const [top, bottom] = [list.scrollTop - list.clientHeight, list.scrollTop + 2 * list.clientHeight];
  const rows = [...list.children].map((row, index) => [row, index]);
  rows
    .filter(([row]) => top <= row.offsetTop && row.offsetTop <= bottom)
    .forEach(([row, index]) => {
      const [, state, detail] = row.children;
      const [text, tone] = doing(index);
      const { mode, motion } = now(data.inner[index].state);
      row.classList.toggle("chosen", index === view.agent);
      state.textContent = text;
      state.style.color = COLORS.tones[tone];
      detail.textContent = `${coordinates(data.agents[index].positions[view.step])} · ${mode} mode · ${motion}`;
    });
}

const eventList = { events: [], past: 0 };

function buildEvents(goTo) {
  eventList.events = data.events.filter((event) => event.tone !== "minor" || byId("minor").checked);
  eventList.past = 0;
  fillList(
    "events",
    eventList.events.map((event) =>
      element(
        "button",
        { className: "future", onclick: () => goTo(event) },
        element("time", {}, seconds(event.step)),
        tinted("b", agentColor(event.agent), data.agents[event.agent].name),
        tinted("span", COLORS.tones[event.tone], event.text),
      ),
    ),
  );
  fillList(
    "marks",
    data.events
      .filter((event) => event.tone !== "minor")
      .map(({ step, tone }) =>
        element("i", {
          style: { left: `${(100 * step) / Math.max(1, data.steps - 1)}%`, background: COLORS.tones[tone] },
        }),
      ),
  );
}

/** Dims the events still to come, and keeps the latest in sight. */
function updateEvents() {
  const list = byId("events");
  const past = countUpTo(eventList.events, view.step, (event) => event.step);
  if (past === eventList.past) return;
  for (let index = Math.min(past, eventList.past); index < Math.max(past, eventList.past); index++) {
    list.children[index].classList.toggle("future", index >= past);
  }
  eventList.past = past;
  if (!list.matches(":hover"))
    list.scrollTop = (list.children[past - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}

function updateControls() {
  byId("play").textContent = view.playing ? "Pause" : "Play";
  byId("scrub").value = view.step;
  byId("clock").textContent =
    `${seconds(view.step).padStart(seconds(data.steps).length, "\u2007")} / ${seconds(data.steps)} s`;
  byId("follow").setAttribute("aria-pressed", view.following);
}

function buildFindings(choose) {
  byId("summary").textContent = data.survey.summary;
  fillList(
    "findings",
    data.survey.findings.map((finding, index) =>
      element(
        "button",
        { onclick: () => choose(finding) },
        tinted("b", COLORS.verdicts[finding.kind], `${index + 1} ${finding.kind}`),
        finding.cause,
        element("small", {}, finding.place),
      ),
    ),
  );
}

function updateFindings() {
  data.survey.findings.forEach((finding, index) =>
    byId("findings").children[index].classList.toggle("chosen", finding === view.finding),
  );
}
