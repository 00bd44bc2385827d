// The ways to colour the scene. Each has a name, and paint, which returns a legend and either the colours of the
// points or those of the Voronoi cells. One that has pick uses clicks.

function swatch(colors, width, height) {
  const canvas = element("canvas", { width, height });
  canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(colors.slice().buffer), width), 0, 0);
  return canvas;
}

function rampLegend(ramp, low, high) {
  return [swatch(ramp, ramp.length, 1), element("div", { className: "ends note" }, element("span", {}, low), element("span", {}, high))];
}

function category(doc, index) {
  return doc.palette[index < 0 ? 0 : 1 + (index % (doc.palette.length - 1))];
}

function shade(doc, fraction) {
  return Number.isFinite(fraction) ? doc.ramp[Math.round(255 * fraction)] : doc.palette[0];
}

function byArc({ doc }) {
  return {
    name: "Arc",
    paint: ({ level }) => ({ points: level.pointArc.map((arc) => doc.arcPalette[arc < 0 ? 0 : 1 + level.color[arc]]), legend: [] }),
  };
}

function byDistance(viewer) {
  const { doc } = viewer;
  let chosen = null; // a position, as arcs differ between levels
  return {
    name: "Distance from a root",
    pick(x, y) {
      const point = nearestDot(viewer.cloud.screen, x, y, 10);
      const near = viewer.skeleton.nearest([x, y], 10);
      chosen = near?.position ?? (point >= 0 ? [...doc.points.subarray(3 * point, 3 * point + 3)] : viewer.skeleton.nearest([x, y])?.position);
    },
    paint(skeleton) {
      const { pointArc, pointT } = skeleton.level;
      const root = chosen && skeleton.nearest(chosen);
      if (!root) return { points: pointArc.map(() => doc.palette[0]), legend: [note("Click the skeleton to choose a root.")] };
      const distance = skeleton.distancesFrom(root);
      const distances = Float64Array.from(pointArc, (arc, i) => distance(arc, pointT[i] / 255));
      const furthest = distances.reduce((most, d) => (d > most && d < Infinity ? d : most), 0);
      const unreached = distances.includes(Infinity) ? " Grey points cannot be reached." : "";
      return {
        points: Int32Array.from(distances, (d) => shade(doc, d / (furthest || 1))),
        legend: [...rampLegend(doc.ramp, "0", formatLength(furthest, doc.unitName)), note(`Click to move the root.${unreached}`)],
        mark: root.position,
        distance,
      };
    },
  };
}

const maxLegendEntries = 200;

function byLabels(viewer, { name, names, values }) {
  const { doc } = viewer;
  let alone = -1;
  const entry = (label, index) => {
    const dot = element("i", {});
    dot.style.background = css(category(doc, index));
    const onclick = () => {
      alone = alone === index ? -1 : index;
      buttons.forEach((button, i) => (button.ariaPressed = i === alone));
      viewer.repaint();
    };
    return element("button", { title: "Show only this label", ariaPressed: false, onclick }, dot, label);
  };
  const buttons = names.slice(0, maxLegendEntries).map(entry);
  const legend = [element("div", { className: "classes" }, ...buttons)];
  if (names.length >= doc.palette.length) legend.push(note(`There are ${formatCount(names.length)} labels, so colours repeat. Click one to show it alone.`));
  return { name, paint: () => ({ points: values.map((index) => (alone < 0 || index === alone ? category(doc, index) : 0)), legend }) };
}

function byValues({ doc }, { name, values, low, high }) {
  const legend = rampLegend(doc.ramp, formatNumber(low), formatNumber(high));
  return { name, paint: () => ({ points: Int32Array.from(values, (fraction) => shade(doc, fraction)), legend }) };
}

function byProximity(viewer) {
  const { doc } = viewer;
  const { judged, distances, proximityRamp, furthest } = doc.projection;
  let chosen = 0;
  const apart = (i, j) => (i === j ? 0 : i > j ? distances[(i * (i - 1)) / 2 + j] : apart(j, i));
  return {
    name: "Proximity to a point",
    pick(x, y) {
      chosen = nearestDot(viewer.sites(), x, y, Infinity);
    },
    paint: () => ({
      cells: judged.map((_, i) => proximityRamp[apart(i, chosen)]),
      mark: doc.points.subarray(3 * judged[chosen], 3 * judged[chosen] + 3),
      legend: [
        ...rampLegend(proximityRamp, "0", formatLength(furthest, doc.unitName)),
        note(`True distance from row ${doc.shown[judged[chosen]]}: its neighbours are light, wherever they are drawn. Click another point.`),
      ],
    }),
  };
}

function byFaults({ faults, faultKey, compression, compressionRamp, stretching, stretchingRamp }) {
  const fixed = (name, cells, ...legend) => ({ name, paint: () => ({ cells, legend }) });
  const meaning = "White is faithful. Purple marks false neighbours, drawn together but far apart. Green marks tears between true neighbours.";
  return [
    fixed("False neighbours and tears", faults, element("div", { className: "square" }, swatch(faultKey, 16, 16), note(meaning))),
    fixed("Compression", compression, ...rampLegend(compressionRamp, "0", "100%"), note("How much of their true distance the neighbours in this view have lost.")),
    fixed("Stretching", stretching, ...rampLegend(stretchingRamp, "0", "100%"), note("How much of their drawn distance the true neighbours have gained.")),
  ];
}

function colorings(viewer) {
  const { columns, projection } = viewer.doc;
  return [
    ...columns.map((column) => (column.names ? byLabels : byValues)(viewer, column)),
    byArc(viewer),
    byDistance(viewer),
    ...(projection ? [...byFaults(projection), byProximity(viewer)] : []),
  ];
}
