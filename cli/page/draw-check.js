// Draws the findings of a check, and the body that it is for.

/** With more findings than this, only the chosen one has a label. */
const MOST_LABELS = 100;

/**
 * The floors that have a fault, in their colours.
 * @type {(survey: Survey) => [Line[], string][]}
 */
function faultyFloors({ doomed, findings }) {
  /** @type {(kind: Finding["kind"]) => Line[]} */
  const floorsOf = (kind) => findings.filter((it) => it.kind === kind).flatMap((it) => it.floors);
  return [
    [floorsOf("unreachable"), COLORS.verdicts.unreachable],
    [doomed, COLORS.verdicts.doomed],
    [floorsOf("trap"), COLORS.verdicts.trap],
  ];
}

/**
 * In side view.
 * @type {(pen: Pen, survey: Survey, width: number) => void}
 */
function drawVerdictLines(pen, survey, width) {
  // Square ends keep a floor of no length in sight.
  pen.stroke(survey.sound, COLORS.verdicts.sound, { width, cap: "square" });
  for (const [floors, color] of faultyFloors(survey)) pen.stroke(floors, color, { width, cap: "square" });
}

/**
 * On a mesh, whose own green stands for sound floors. This is drawn before the storey above covers it.
 * @type {(pen: Pen, survey: Survey, storey: number, layers: Layers) => void}
 */
function drawCheckedStorey(pen, survey, storey, layers) {
  for (const [floors, color] of faultyFloors(survey)) {
    pen.fill(
      floors.filter((floor) => storeysOf(floor).includes(storey)),
      color,
    );
  }
  if (layers.areas) drawAreas(pen, storey);
  for (const obstacle of obstaclesNow().filter((it) => isObstacleOn(storey, it))) drawObstacle(pen, obstacle);
}

/** @type {(pen: Pen, finding: Finding) => void} */
function drawChosenFinding(pen, { floors }) {
  if (fromAbove)
    pen.stroke(floors.filter(([corner]) => isOnShownStorey(corner)).map(closeLoop), COLORS.chosen);
  else pen.stroke(floors, COLORS.text, { width: 12, cap: "square", alpha: 0.35 });
}

/** @type {(pen: Pen, survey: Survey) => void} */
function drawStartAndExits(pen, { start, size, exits }) {
  const body = bodyOutline(pen, start, size);
  pen.dimmed(isOnShownStorey(start), () => pen.fill([body], COLORS.text));
  for (const exit of exits) pen.dimmed(isOnShownStorey(exit), () => MARKS.exit(pen, exit, COLORS.text));
  if (view.layers.labels && isOnShownStorey(start)) pen.labelAbove([["start", COLORS.text]], body);
}

/** @type {(pen: Pen, survey: Survey) => void} */
function drawFindingLabels(pen, { findings }) {
  findings.forEach((finding, index) => {
    const [floor] = finding.floors;
    if (!isOnShownStorey(floor[0]) || (findings.length > MOST_LABELS && finding !== view.finding)) return;
    /** @type {LabelPart[]} */
    const parts = [[`${index + 1}`, COLORS.verdicts[finding.kind]]];
    if (finding === view.finding) parts.push([finding.remedy, COLORS.text]);
    // Under another floor, the number is all that shows of a finding.
    pen.label(parts, centreOf(boundsOf(floor)));
  });
}
