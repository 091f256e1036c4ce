// Making and finding elements, for the report and the labelling page. Text from the data enters only as text nodes.

/** @typedef {Record<string, string | number | boolean>} Attributes An attribute that is `false` is left out. */
/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Child | (Child | Child[])[]} Content */

/**
 * @template {Element} Made
 * @param {Made} node
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) if (value !== false) node.setAttribute(name, String(value));
  for (const child of children.flat(2)) if (child) node.append(child);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} children
 */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Content[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * The elements with this tag that also match the rest of a selector.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} rest
 * @returns {HTMLElementTagNameMap[Tag][]}
 */
export const findAll = (tag, rest) => [...document.querySelectorAll(/** @type {Tag} */ (`${tag}:is(${rest})`))];

/**
 * The first of `findAll`, which the page must have.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} rest
 */
export function find(tag, rest) {
  const [found] = findAll(tag, rest);
  if (!found) throw new Error(`The page has no ${tag} that matches ${rest}`);
  return found;
}
