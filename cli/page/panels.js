// The lists and buttons round the picture.

function buildLayers() {
  const boxes = Object.entries(view.layers).map(([name, checked]) => {
    const box = element("input", { type: "checkbox", checked });
    box.onchange = () => {
      update({ layers: { ...view.layers, [name]: box.checked } });
      buildLegend();
    };
    return element("label", {}, box, ` ${name}`);
  });
  fillList(panel("layers"), boxes);
}

function buildStoreys() {
  const { storeys } = data;
  panel("storeys").hidden = storeys.length === 0;
  if (storeys.length === 0) return;
  /** @type {(storey: View["storey"], text: string, title: string) => void} */
  const add = (storey, text, title) =>
    panel("storeys").append(
      element("button", { value: `${storey}`, title, onclick: () => update({ storey }) }, text),
    );
  if (!survey) add("auto", "Auto", "The storey of the chosen agent");
  add("all", "All", "Every storey, one over the other");
  add(0, "1", `Below ${storeys[0].toFixed(1)} m`);
  storeys.forEach((cut, below) => add(below + 1, `${below + 2}`, `From ${cut.toFixed(1)} m`));
}

function updateStoreys() {
  for (const button of panel("storeys").querySelectorAll("button")) {
    button.ariaPressed = `${[view.storey, storeyNow()].map(String).includes(button.value)}`;
  }
}

const agentRows = agents.map(({ name }, index) => {
  const [state, detail] = [element("span", {}), element("small", {}, "\u00a0")];
  const row = element(
    "button",
    { onclick: () => chooseAgent(index) },
    tinted("b", agentColor(index), name),
    state,
    detail,
  );
  return { index, row, state, detail };
});

function buildAgents() {
  fillList(
    panel("agents"),
    agentRows.map(({ row }) => row),
  );
  panel("agents").onscroll = () => update();
}

function updateAgents() {
  const { scrollTop, clientHeight } = panel("agents");
  // Writing to every row of a crowd would take longer than drawing it. Reading first lays them out only once.
  const nearby = agentRows.filter(({ row }) => Math.abs(row.offsetTop - scrollTop) <= 2 * clientHeight);
  for (const { index, state, detail } of nearby) {
    const [text, tone] = doing(index);
    const { mode, motion } = now(data.inner[index].state);
    state.textContent = text;
    state.style.color = COLORS.tones[tone];
    detail.textContent = `${coordinates(agents[index].positions[view.step])} · ${mode} mode · ${motion}`;
  }
  markChosen(panel("agents"), agentRows[view.agent]?.row);
}

/** @type {(list: HTMLElement, row: Element | undefined) => void} */
function markChosen(list, row) {
  if (row?.ariaCurrent) return;
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  row?.setAttribute("aria-current", "true");
}

function updatePlayback() {
  const total = seconds(data.steps);
  panel("play").textContent = view.playing ? "Pause" : "Play";
  byId("scrub", HTMLInputElement).valueAsNumber = view.step;
  panel("clock").textContent = `${seconds(view.step).padStart(total.length, "\u2007")} / ${total} s`;
  panel("follow").ariaPressed = `${view.camera === "follow"}`;
}

/** @type {(survey: Survey) => void} */
function buildSurvey({ agent, profile, start, exits, summary, findings }) {
  /** @type {(term: string, ...detail: (string | Node)[]) => HTMLElement[]} */
  const entry = (term, ...detail) => [element("dt", {}, term), element("dd", {}, ...detail)];
  fillList(panel("body"), [
    ...entry("Agent", agent ?? "none: the default profile"),
    ...entry("Profile", ...profile.flatMap((setting) => [element("code", {}, setting), " "])),
    ...entry("Start", coordinates(start)),
    ...exits.flatMap((exit) => entry("Exit", coordinates(exit))),
  ]);
  panel("summary").textContent = summary;
  const rows = findings.map((finding, index) =>
    element(
      "button",
      { onclick: () => chooseFinding(finding) },
      tinted("b", COLORS.verdicts[finding.kind], `${index + 1} ${finding.kind}`),
      finding.remedy,
      element("small", {}, finding.place),
    ),
  );
  fillList(panel("findings"), rows);
}

/** @type {(survey: Survey) => Element | undefined} */
const chosenFindingRow = ({ findings }) =>
  panel("findings").children[findings.findIndex((it) => it === view.finding)];

function updatePanels() {
  updateStoreys();
  if (survey) {
    markChosen(panel("findings"), chosenFindingRow(survey));
  } else {
    updateAgents();
    updateDetails();
    updateEvents();
    updatePlayback();
  }
}
