// The data that `cli/src/page` writes into a page, and the types that the scripts share.

/** How far right and up in the picture, in metres, and on a 3D mesh also how high. */
type Point = number[];
type Line = Point[];
/** The least corner of a box, and the greatest. */
type Bounds = Point[];
/** A value over time: the steps at which it changes, each with the new value. */
type Track<T> = [step: number, value: T][];
/** Places in one of the picture's lists, each from a first up to one past the last. */
type Runs = [number, number][];
type Tone = "good" | "bad" | "plain" | "minor";
/** The points ahead of an agent, each with the kind of link that leads to it. */
type Route = [to: Point, link: string | null][];

interface Data {
  title: string;
  space: "side" | "mesh" | "top_down_xy" | "top_down_xz";
  dt: number;
  steps: number;
  /** Only for a recording, whose steps may be uneven: when each begins. `dt` is then their mean. */
  times?: number[];
  /** The heights at which a new storey begins. */
  storeys: number[];
  areaKinds: string[];
  /** The kind of each area. */
  areas: number[];
  obstacles: { name: string | null; known: boolean; standable: boolean }[];
  /** A platform has no position in a step in which it is not there. */
  platforms: { name: string | null; width: number; stops: Line; positions: (Point | null)[] }[];
  picture: Picture;
  agents: WrittenAgent[];
  /** What the library knows of each agent. */
  inner: { bake: Track<number>; state: Track<AgentState>; plan: Track<Plan> }[];
  events: ReplayEvent[];
  /** Only on the page of a check. */
  survey?: Survey;
}

interface Picture {
  scenery: Track<number>;
  sceneries: Scenery[];
  obstacles: Track<Zone>[];
  areas: Track<Zone>[];
  bakes: { spans: Runs; polygons: Runs; links: Runs }[];
  spans: Span[];
  polygons: Polygon[];
  links: Link[];
}

interface Scenery {
  outlines: Line[];
  segments: Line[];
  oneWays: Line[];
  ladders: Line[];
  /** Each is an outline, and then any holes in it. */
  floors: Line[][];
  /** Each is the outline of its top, and then a point of its underside. */
  blocks: Line[];
  triangles: Line[];
}

/** Where an obstacle or an area is. The outline is that of its underside. */
interface Zone {
  outline: Line;
  top: number;
  present: boolean;
}
type Obstacle = Zone & Data["obstacles"][number];
type Area = Zone & { kind: number };

type Span = [kind: "open" | "edge" | "dear" | "closed", line: Line];
/** `area` is its last kind of area, or -1 under an obstacle. */
type Polygon = [corners: Line, sidesThatAreEdges: number[], area: number, isOpen: boolean];
interface Link {
  kind: string;
  open: boolean;
  points: Line;
}
interface Bake {
  spans: Span[];
  polygons: Polygon[];
  links: Link[];
}

interface WrittenAgent {
  name: string;
  /** The first of its formation, or else itself. */
  leader: number;
  /** The width and height of its body. */
  sizes: Track<number[]>;
  waypoints: Point[];
  ranges: number[] | null;
  /** For each time that it fell out of the level, the steps for which it was under it. */
  falls: Runs;
  /** These three have a point for each step, as the millimetres by which each number has changed. */
  positions: number[];
  wanted: number[];
  facing: number[];
  /** Only for a recording. */
  recorded?: {
    /** The steps in which the game gave a body for it. */
    present: Runs;
    /** Those of that body, written as the positions are. */
    velocities: number[];
    exchange: Track<Exchange>;
    learnt: Track<[delay: number, gravity: number, drag: number]>;
  };
}

/** The rest of a body, and of its command. */
interface Exchange {
  flags: string[];
  groundVelocity: Point;
  driving: boolean;
  stop: boolean;
  action: string;
  /** A jump's velocity, or where a teleport or a custom link leads. */
  argument: Point | null;
}

interface AgentState {
  activity: string;
  mode: string;
  motion: string;
  brain: string | null;
  link: string | null;
  outcome: string | null;
  obstructed: boolean;
}

interface Plan {
  route: Route;
  partial: boolean;
  goal: Point | null;
  closest: Point | null;
  blocks: Point[];
}

interface ReplayEvent {
  step: number;
  /** Null for a change to the level. */
  agent: number | null;
  kind: string;
  text: string;
  tone: Tone;
  /** Round or along what changed in the level. */
  line?: Line;
  /** The route that a new one replaces. */
  oldRoute?: Route;
}

interface Survey {
  summary: string;
  agent: string | null;
  /** Settings such as `jump_height = 2.4`. */
  profile: string[];
  size: number[];
  start: Point;
  exits: Point[];
  sound: Line[];
  doomed: Line[];
  findings: Finding[];
}

interface Finding {
  kind: "trap" | "unreachable";
  place: string;
  remedy: string;
  floors: Line[];
}

/** What the viewer has chosen to see. */
interface View {
  step: number;
  playing: boolean;
  agent: number;
  /** Whether the camera shows the whole level, keeps to the chosen agent, or stays where it was put. */
  camera: "fit" | "follow" | "free";
  /** "auto" is that of the chosen agent. */
  storey: number | "all" | "auto";
  finding: Finding | null;
  event: ReplayEvent | null;
  layers: Layers;
}
type Layers = Record<string, boolean>;

/** Pixels to keep free at each side of the picture. */
interface Margins {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

interface StrokeStyle {
  width?: number;
  dash?: number[];
  alpha?: number;
  cap?: CanvasLineCap;
}

interface PathStyle {
  fill?: string;
  stroke?: string;
  alpha?: number;
}

/** Words, and their colour. */
type LabelPart = [text: string, color: string];
