// The colours of the picture. The legend explains them.

const COLORS = {
  sky: "#0e121a",
  grid: "#19202d",
  ruler: "#7d8aa0",
  text: "#dfe5ef",
  chosen: "#ffffff",
  solid: "#2b3446",
  rim: "#56647f",
  oneWay: "#b99b6b",
  ladder: "#8f7a55",
  platform: "#d9e2f1",
  known: "#e5786d",
  unseen: "#e0b04f",
  agents: ["#6cb6ff", "#ff9b73", "#c8a2ff", "#f2dd6e", "#ff8fc0", "#6fe0d5", "#b5e36b", "#c3ccdb"],
  areas: ["#3f8ee8", "#f0643c", "#6fbf5a", "#b57be0", "#d6c24a"],
  floor: "#1a2230",
  wall: "#3a465e",
  mesh: { low: "#1c4a3d", high: "#3a8767", edge: "#5fd39b", carved: "#4d2429" },
  spans: { open: "#4cc38a", edge: "#2f7357", dear: "#d6c24a", closed: "#e5534b" },
  /** @type {Record<string, string>} */
  links: {
    jump: "#e9a23b",
    fall: "#5f9fe8",
    drop: "#45c4d4",
    climb: "#c58af0",
    teleport: "#f07ac0",
    step: "#9bb37a",
    platform: "#d9e2f1",
    custom: "#f0e27a",
  },
  tones: { good: "#6ad49f", bad: "#ff8178", plain: "#dfe5ef", minor: "#93a0b5" },
  verdicts: { sound: "#4cc38a", doomed: "#d6c24a", trap: "#ff6b61", unreachable: "#c58af0" },
};

/** @type {(colors: string[], index: number) => string} */
const cycle = (colors, index) => colors[index % colors.length];

/** @type {(kind: string) => string} */
const linkColor = (kind) => COLORS.links[kind] ?? COLORS.text;

/**
 * The colour that is this part of the way from one to another.
 * @type {(from: string, to: string, part: number) => string}
 */
function blend(from, to, part) {
  const channels = [1, 3, 5].map((at) => {
    const [first, last] = [from, to].map((color) => Number.parseInt(color.slice(at, at + 2), 16));
    return Math.round(first * (1 - part) + last * part);
  });
  return `rgb(${channels.join()})`;
}
