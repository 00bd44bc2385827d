// The words and figures of the side panel and the tooltips.

function describeDocument({ rows, shown, sampled, atPlaces, levels, diagram }) {
  const count = sampled ? `Showing a random sample of ${formatCount(shown.length)} of ${formatCount(rows)} points` : `${formatCount(rows)} points`;
  byId("rows").textContent = atPlaces ? `${count}, each drawn at its place on the skeleton` : count;
  byId("slider").hidden = levels.length < 2;
  const features = diagram.kinds.length;
  byId("diagram").hidden = features === 0;
  byId("detail").hidden = features === 0 && levels.length < 2;
  byId("diagram-note").textContent = [
    features > 0 && "Grey features are removed.",
    features > 0 && levels.length > 1 && "Click one to move the slider to where that changes.",
    features < diagram.total && `Showing ${formatCount(features)} of ${formatCount(diagram.total)}.`,
  ].filter(Boolean).join(" ");
}

function describeProjection({ name, k, flat, solid, judged }, rows) {
  const views = solid ? [flat, solid] : [flat];
  const line = (title, format) => [title, ...views.map(format)];
  const lines = [line("Trustworthiness", (v) => v.trustworthiness.toFixed(3)), line("Continuity", (v) => v.continuity.toFixed(3))];
  if (flat.retained > 0) lines.push(line("Variance shown", (v) => `${Math.round(100 * v.retained)}%`));
  byId("trust").replaceChildren(...tableRows(solid ? [["", "First view", "In 3-D"]] : [], "th"), ...tableRows(lines));
  const sample = judged.length < rows ? `, within a sample of ${formatCount(judged.length)} points` : "";
  byId("trust-note").textContent = `This is ${name}. Scores are for ${k} neighbours${sample}; 1 is faithful.`;
  byId("projection").hidden = false;
}

function describeLevel({ level, arcs, incident }, others) {
  const tips = incident.filter((at) => at.length === 1).length;
  const counts = [[arcs, "arc"], [tips, "tip"], [level.loops, "loop"], [level.components, "component"]];
  byId("counts").replaceChildren(...counts.map(([n, noun]) => element("div", {}, element("b", {}, formatCount(n)), n === 1 ? noun : `${noun}s`)));
  byId("option").hidden = !level.flag;
  byId("flag").textContent = level.flag;
  byId("code").textContent = level.code;
  byId("level").ariaValueText = level.flag || "as given";
  byId("level-note").textContent = level.flag ? "" : others ? "The skeleton as it was edited." : "Extract the skeleton again to get other levels.";
}

function describeArc(level, arc, unit, fromRoot) {
  const rows = [["Length", formatLength(level.length[arc], unit)], ["End to end", formatLength(level.endToEnd[arc], unit)]];
  if (level.radius[arc] > 0) rows.push(["Mean radius", formatLength(level.radius[arc], unit)]);
  rows.push(["Points", formatCount(level.count[arc])]);
  if (level.significance[arc] > 0) rows.push(["Significance", formatNumber(level.significance[arc])]);
  rows.push(["Nodes", `${level.from[arc]} to ${level.to[arc]}`]);
  if (fromRoot !== undefined) rows.push(["From the root", fromRoot < Infinity ? formatLength(fromRoot, unit) : "no route"]);
  return [`Arc ${arc}${level.repaired[arc] ? ", repaired" : ""}`, rows];
}

function describePoint({ shown, columns }, point) {
  const text = ({ names, values, low, high }) => {
    const value = values[point];
    if (names) return names[value] ?? "none";
    return Number.isNaN(value) ? "none" : formatNumber(low * (1 - value) + high * value);
  };
  return [`Row ${shown[point]}`, columns.map((column) => [column.name, text(column)])];
}
