// Answers the buttons and the keys.

/**
 * @typedef {object} Control
 * @property {string} [button] The id of its button.
 * @property {string[]} keys
 * @property {(event: MouseEvent | KeyboardEvent) => void} action
 */

/** @type {Control[]} */
const VIEW_CONTROLS = [
  { button: "fit", keys: ["0"], action: () => update({ camera: "fit" }) },
  { button: "zoom-in", keys: ["+", "="], action: () => zoom(1.4) },
  { button: "zoom-out", keys: ["-"], action: () => zoom(1 / 1.4) },
  { button: "show-legend", keys: ["l", "L"], action: () => showLegend(Boolean(panel("legend").hidden)) },
];

/** @type {(event: { shiftKey: boolean }) => number} */
const stride = (event) => (event.shiftKey ? Math.round(1 / data.dt) : 1);

/** @type {Control[]} */
const REPLAY_CONTROLS = [
  { button: "play", keys: [" "], action: togglePlay },
  { button: "back", keys: ["ArrowLeft"], action: (event) => seek(view.step - stride(event)) },
  { button: "forward", keys: ["ArrowRight"], action: (event) => seek(view.step + stride(event)) },
  {
    button: "follow",
    keys: ["f", "F"],
    action: () => (view.camera === "follow" ? update({ camera: "free" }) : follow()),
  },
];

/** @type {(survey: Survey) => Control[]} */
const checkControls = (survey) => [
  { keys: ["ArrowLeft"], action: () => stepThroughFindings(survey, -1) },
  { keys: ["ArrowRight"], action: () => stepThroughFindings(survey, 1) },
];

/**
 * The keys work whichever control has the focus. The one exception is space on a control that was reached
 * with Tab, since that is how to press it without a mouse.
 * @type {(controls: Control[]) => void}
 */
function listenToControls(controls) {
  for (const { button, action } of controls) if (button) panel(button).onclick = action;
  let cameByTab = false;
  document.addEventListener("pointerdown", () => (cameByTab = false));
  /** @type {(event: KeyboardEvent) => Control | undefined} */
  const controlFor = ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isPressable = target instanceof Element && target.matches("button, select, [type=checkbox]");
    if (ctrlKey || metaKey || altKey || (key === " " && cameByTab && isPressable)) return undefined;
    return controls.find(({ keys }) => keys.includes(key));
  };
  document.onkeydown = (event) => {
    cameByTab ||= event.key === "Tab";
    const control = controlFor(event);
    if (!control) return;
    event.preventDefault();
    control.action(event);
  };
  // Some browsers press a button as space comes up, whatever was done when it went down.
  document.onkeyup = (event) => {
    if (controlFor(event)) event.preventDefault();
  };
}

function listenToTimeline() {
  const scrub = byId("scrub", HTMLInputElement);
  scrub.max = `${data.steps - 1}`;
  scrub.oninput = () => seek(scrub.valueAsNumber);
  window.onhashchange = seekToAddress;
}
