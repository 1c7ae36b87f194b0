// Everything on the page is built here from text nodes, so no name or card is ever read as markup.

export const $ = (selector) => document.querySelector(selector);
export const all = (selector) => [...document.querySelectorAll(selector)];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value);
  }
  element.append(...children.filter(Boolean));
  return element;
}

export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const label = (text) => html("span", { class: "label" }, text);
export const unseen = (text) => html("span", { class: "unseen" }, text);
/** By when a player came, so that a newcomer changes nobody else's. */
export const arrival = (seats, name) => seats.map((seat, place) => seat.arrival ?? place)[seats.findIndex((seat) => seat.name === name)] % 8;
export const colour = (seats, name) => `var(--seat-${arrival(seats, name)})`;
export const amount = (score, unit) => `${unit?.sign ?? ""}${score.toLocaleString("en")}`;

/** A tag's label, as its icon if it has one. */
export function emblem(tag) {
  if (!tag.icon) return [label(tag.label)];
  return [svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: tag.icon })), unseen(`${tag.label}: `)];
}

// These two leave what is unchanged alone, or animations would restart and screen readers repeat themselves.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function setChildren(element, children) {
  const wanted = children.filter(Boolean);
  wanted.forEach((child, index) => {
    const present = element.children[index];
    if (!present) element.append(child);
    else if (!present.isEqualNode(child)) present.replaceWith(child);
  });
  while (element.children.length > wanted.length) element.lastElementChild.remove();
}

/** Shrink an element's type, through its --fit, until neither it nor any of `parts` overflows. False if that is never. */
export function fit(element, parts = [], least = 0.3) {
  const overflows = (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
  for (let scale = 1; scale > least; scale *= 0.93) {
    element.style.setProperty("--fit", scale);
    if (![element, ...parts].some(overflows)) return true;
  }
  return false;
}
