// Makes elements, and words for numbers. Names come from users' files, so they are only ever set as text.

/** @type {<T extends HTMLElement>(id: string, type: new () => T) => T} */
function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}`);
  return found;
}

/** @type {(id: string) => HTMLElement} */
const panel = (id) => byId(id, HTMLElement);

/**
 * An element with text or other elements in it.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(string | Node)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {(tag: "b" | "span", color: string, text: string) => HTMLElement} */
function tinted(tag, color, text) {
  const made = element(tag, {}, text);
  made.style.color = color;
  return made;
}

/**
 * There may be more rows than a call can have arguments.
 * @type {(list: HTMLElement, rows: HTMLElement[]) => void}
 */
function fillList(list, rows) {
  list.replaceChildren();
  for (const row of rows) list.append(row);
}

/** @type {(step: number) => string} */
const seconds = (step) => (data.times?.[step] ?? step * data.dt).toFixed(data.dt < 0.01 ? 3 : 2);

/**
 * A point in the scenario's own axes. The pointer has no height.
 * @type {(point: Point) => string}
 */
function coordinates([right, up, height]) {
  const numbers = liesInXz ? [right, hasHeight ? height : 0, -up] : [right, up];
  return numbers
    .map((value) => (value === undefined ? "_" : (Math.abs(value) < 0.005 ? 0 : value).toFixed(2)))
    .join(", ");
}
