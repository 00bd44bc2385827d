// Small helpers for elements, numbers and colours. Text only ever enters the page as text nodes.

const ink = "#1a1d23";
const soft = "#646b78";
const highlight = "#d5003c";

function byId(id) {
  return document.getElementById(id);
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function note(text) {
  return element("p", { className: "note" }, text);
}

function tableRows(rows, cell = "td") {
  return rows.map((row) => element("tr", {}, ...row.map((text) => element(cell, {}, text))));
}

function formatCount(n) {
  return n.toLocaleString("en-US");
}

function formatNumber(x) {
  const size = Math.abs(x);
  if (size !== 0 && (size < 1e-4 || size >= 1e9)) return x.toExponential(2);
  return x.toLocaleString("en-US", size >= 1000 ? { maximumFractionDigits: 0 } : { maximumSignificantDigits: 4 });
}

function formatLength(x, unit) {
  if (unit === "m" && x >= 1000) return `${formatNumber(x / 1000)} km`;
  return `${formatNumber(x)} ${unit}`.trim();
}

/** Returns the greatest of 1, 2 or 5 times a power of ten that is at most x. */
function roundDown(x) {
  const power = 10 ** Math.floor(Math.log10(x));
  return power * ([5, 2].find((factor) => factor * power <= x) ?? 1);
}

/** Colours are integers whose bytes, from the lowest, are red, green, blue and alpha. */
function css(color) {
  return `rgb(${color & 255} ${(color >> 8) & 255} ${(color >> 16) & 255})`;
}

/** Gives a canvas one pixel for each of the screen's, and returns its cleared context, in CSS pixels. */
function cleared(canvas) {
  const ratio = Math.min(devicePixelRatio, 2);
  const width = Math.max(1, Math.round(canvas.clientWidth * ratio));
  const height = Math.max(1, Math.round(canvas.clientHeight * ratio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.setTransform(ratio, 0, 0, ratio, 0, 0);
  context.clearRect(0, 0, width, height);
  context.lineCap = context.lineJoin = "round";
  return context;
}

function addCircle(context, x, y, radius) {
  context.moveTo(x + radius, y);
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

/** Shows [heading, rows] sections beside the pointer, or hides the tip if there are none. */
function showTip(event, sections) {
  const tip = byId("tip");
  tip.hidden = sections.length === 0;
  if (tip.hidden) return;
  tip.replaceChildren(...sections.flatMap(([heading, rows]) => [element("b", {}, heading), element("table", {}, ...tableRows(rows))]));
  const beside = (at, size, room) => Math.max(0, at + 16 + size > room ? at - 16 - size : at + 16);
  tip.style.left = tip.style.top = "0";
  const { offsetWidth, offsetHeight } = tip;
  tip.style.left = `${beside(event.clientX, offsetWidth, innerWidth)}px`;
  tip.style.top = `${beside(event.clientY, offsetHeight, innerHeight)}px`;
}
