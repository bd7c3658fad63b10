// What the viewer can do. Each action changes the view, which is then drawn again.

let frameWanted = false;
/**
 * When the last frame of play was drawn, and the part of a step that it left over.
 * @type {{ time: number | null, spare: number }}
 */
const playClock = { time: null, spare: 0 };

/** @type {(changes?: Partial<View>) => void} */
function update(changes = {}) {
  Object.assign(view, changes);
  if (!frameWanted) requestAnimationFrame(frame);
  frameWanted = true;
}

/** @type {(time: number) => void} */
function frame(time) {
  frameWanted = false;
  if (view.playing) advance(time);
  playClock.time = view.playing ? time : null;
  aimCamera();
  drawView();
  drawMap();
  updatePanels();
  // A time in the address that no longer holds is dropped, so that typing it again is a change.
  if ((stepInAddress() ?? view.step) !== view.step)
    history.replaceState(null, "", location.href.split("#")[0]);
}

/** @type {(time: number) => void} */
function advance(time) {
  // A tab that was hidden goes on from where it was.
  const elapsed = Math.min((time - (playClock.time ?? time)) / 1000, 0.1);
  const steps = playClock.spare + (elapsed * Number(byId("speed", HTMLSelectElement).value)) / data.dt;
  playClock.spare = steps % 1;
  const step = Math.min(view.step + Math.floor(steps), data.steps - 1);
  update({ step, playing: step < data.steps - 1 });
}

/** @type {(step: number) => void} */
const seek = (step) => update({ step: clamp(step, 0, data.steps - 1), playing: false });
const togglePlay = () =>
  update({ playing: !view.playing, step: view.step === data.steps - 1 ? 0 : view.step });

/** The step that an address ending in #t=4.5 asks for. */
function stepInAddress() {
  const time = Number.parseFloat(new URLSearchParams(location.hash.slice(1)).get("t") ?? "");
  if (!Number.isFinite(time)) return null;
  const step = data.times
    ? countUpTo(data.times, time + data.dt / 2, (it) => it) - 1
    : Math.round(time / data.dt);
  return clamp(step, 0, data.steps - 1);
}

function seekToAddress() {
  const step = stepInAddress();
  if (step !== null) seek(step);
}

function follow() {
  if (agents.length === 0) return;
  if (camera.scale < LEGIBLE) camera.scale = CLOSE;
  update({ camera: "follow" });
}

/** @type {(factor: number, pixel?: number[]) => void} */
function zoom(factor, pixel) {
  camera.zoom(factor, pixel);
  update({ camera: view.camera === "follow" ? "follow" : "free" });
}

/**
 * Chooses an agent, and brings it into the picture.
 * @type {(agent: number) => void}
 */
function chooseAgent(agent) {
  update({ agent });
  agentRows[agent].row.scrollIntoView({ block: "nearest" });
  if (!isOnShownStorey(placeOf(agent))) update({ storey: "auto" });
  if (!isInPicture(middleOf(agent))) follow();
}

/**
 * Goes to an event's time, and brings what it is about into the picture.
 * @type {(event: ReplayEvent) => void}
 */
function chooseEvent(event) {
  const { step, agent, line } = event;
  seek(step);
  update({ event });
  if (agent !== null) chooseAgent(agent);
  if (!line) return;
  if (!isOnShownStorey(line[0])) update({ storey: storeyAt(line[0][2]) });
  aimCamera();
  const middle = centreOf(boundsOf(line));
  if (isInPicture(middle)) return;
  camera.lookAt(middle, marginsBesideMap());
  update({ camera: "free" });
}

/**
 * Zooms to a finding. Its own storey is shown, since another might cover it.
 * @type {(finding: Finding) => void}
 */
function chooseFinding(finding) {
  const corners = finding.floors.flat();
  camera.fit(boundsOf(corners), marginsBesideMap(), Math.max(camera.scale, CLOSE));
  update({ finding, camera: "free", storey: data.storeys.length > 0 ? storeyAt(corners[0][2]) : "all" });
}

/**
 * Goes so many places on in the list of findings, and round at its ends.
 * @type {(survey: Survey, places: number) => void}
 */
function stepThroughFindings(survey, places) {
  const { findings } = survey;
  if (findings.length === 0) return;
  const from = view.finding ? findings.indexOf(view.finding) : Math.min(-places, 0);
  chooseFinding(findings[(from + places + findings.length) % findings.length]);
  chosenFindingRow(survey)?.scrollIntoView({ block: "nearest" });
}
