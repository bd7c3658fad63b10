// The symbols and the kinds of line. The picture and its legend both draw them from here.

/** @satisfies {Record<string, StrokeStyle>} */
const STROKES = {
  route: { width: 2 },
  partialRoute: { width: 2, dash: [6, 4] },
  oldRoute: { width: 2, dash: [2, 4] },
  trail: { width: 2, dash: [0.1, 5], cap: "round", alpha: 0.8 },
  range: { dash: [3, 5], alpha: 0.5 },
  closedLink: { dash: [2, 4], alpha: 0.3 },
  change: { width: 3 },
};

/** @satisfies {Record<string, (pen: Pen, at: Point, color: string) => void>} */
const MARKS = {
  goal(pen, at, color) {
    pen.stroke([[at, pen.offset(at, 0, 22)]], color, { width: 1.5 });
    pen.fill([[pen.offset(at, 0, 22), pen.offset(at, 12, 17), pen.offset(at, 0, 12)]], color);
  },
  closest(pen, at, color) {
    pen.stroke([pen.shape(at, 6, 4)], color, { width: 2 });
  },
  waypoint(pen, at, color) {
    pen.stroke([pen.shape(at, 4)], color, { width: 1.5 });
  },
  block(pen, at, color) {
    const [a, b, c, d] = pen.shape(at, 8, 4, Math.PI / 4);
    pen.stroke(
      [
        [a, c],
        [b, d],
      ],
      color,
      { width: 3, cap: "round" },
    );
  },
  fall(pen, at, color) {
    pen.fill([pen.shape(at, 9, 3, -Math.PI / 2)], color);
  },
  exit(pen, at, color) {
    pen.stroke([pen.shape(at, 7, 4, Math.PI / 4)], color, { width: 2 });
  },
};

/** @type {(pen: Pen, line: Line) => void} */
function drawArrow(pen, line) {
  pen.stroke([line], COLORS.chosen, { width: 1.5 });
  pen.fill([pen.arrowhead(line, 4)], COLORS.chosen);
}

/** @type {(pen: Pen, obstacle: Pick<Obstacle, "outline" | "known" | "standable" | "present">) => void} */
function drawObstacle(pen, { outline, known, standable, present }) {
  const color = known ? COLORS.known : COLORS.unseen;
  // A crate is a solid to navigation, and is filled as one.
  if (present && standable) pen.fill([outline], COLORS.solid);
  else if (present) pen.fill([outline], color, 0.35);
  pen.stroke([closeLoop(outline)], color, {
    width: 1.5,
    dash: known && present ? [] : [4, 3],
    alpha: present ? 1 : 0.35,
  });
}
