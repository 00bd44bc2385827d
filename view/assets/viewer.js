// Holds the state of the page, and ties its parts together.

/** The milliseconds that the points, or the skeleton, may take to draw while the view moves. */
const frameBudget = 12;
/** The points are never thinned to much under this many. */
const fewestPoints = 20000;

class Viewer {
  constructor(doc) {
    this.doc = doc;
    this.camera = new Camera(byId("stage"), doc.size);
    this.cloud = new Cloud(byId("cloud"), doc.points);
    this.diagram = new Diagram(byId("diagram"), doc.diagram);
    this.colorings = colorings(this);
    this.coloring = this.colorings[0];
    this.focus = {};
    this.cost = { cloud: 0, skeleton: 0 };
    describeDocument(doc);
    if (doc.projection) describeProjection(doc.projection, doc.rows);
    this.listen();
    this.setLevel(doc.start);
  }

  listen() {
    byId("color").append(...this.colorings.map(({ name }) => element("option", {}, name)));
    byId("color").onchange = ({ target }) => {
      this.coloring = this.colorings[target.selectedIndex];
      this.repaint();
    };
    byId("level").max = this.doc.levels.length - 1;
    byId("level").oninput = ({ target }) => this.setLevel(target.valueAsNumber);
    for (const id of ["show-points", "show-skeleton", "size"]) byId(id).oninput = () => this.redraw();
    byId("reset").onclick = () => {
      this.camera.reset();
      this.redraw();
    };
    byId("save").onclick = () => this.save();
    steer(this.camera, {
      moved: () => this.redraw(true),
      hovered: (event, x, y) => this.hover(event, x, y),
      clicked: (event, x, y) => this.click(event, x, y),
      canTurn: () => this.canTurn,
    });
    byId("stage").onpointerleave = byId("diagram").onpointerleave = () => this.setFocus({});
    byId("diagram").onpointermove = (event) => {
      const feature = this.diagram.featureAt(event);
      this.setFocus({ feature }, event, feature < 0 ? [] : [this.diagram.describe(feature, this.skeleton.level.kept[feature])]);
    };
    byId("diagram").onclick = (event) => {
      this.toggleFeature(this.diagram.featureAt(event));
      event.target.onpointermove(event);
    };
    new ResizeObserver(() => {
      this.drawDiagram();
      this.redraw();
    }).observe(byId("stage"));
  }

  /** Cells are those of the first view, so they hold the camera to it. */
  get canTurn() {
    return this.doc.deep && !this.paint.cells;
  }

  setLevel(index) {
    byId("level").value = this.levelIndex = index;
    this.skeleton = new Skeleton(this.doc.levels[index], this.doc.wrap);
    this.skeleton.project(this.camera);
    this.focus = {};
    describeLevel(this.skeleton, this.doc.levels.length > 1);
    this.drawDiagram();
    this.repaint();
  }

  /** Moves to the nearest level that keeps a removed feature, or removes a kept one. */
  toggleFeature(feature) {
    if (feature < 0) return;
    const { levels } = this.doc;
    const kept = levels[this.levelIndex].kept[feature];
    const index = kept
      ? levels.findLastIndex((level, i) => i < this.levelIndex && !level.kept[feature])
      : levels.findIndex((level, i) => i > this.levelIndex && level.kept[feature]);
    if (index >= 0) this.setLevel(index);
  }

  repaint() {
    this.paint = this.coloring.paint(this.skeleton);
    const legend = byId("legend");
    if (legend.firstChild !== this.paint.legend[0]) legend.replaceChildren(...this.paint.legend);
    if (!this.canTurn) this.camera.yaw = this.camera.pitch = 0;
    byId("stage").classList.toggle("picking", "pick" in this.coloring);
    byId("help").textContent = `${this.canTurn ? "Drag to rotate · Shift-drag to pan" : "Drag to pan"} · Scroll to zoom`;
    this.redraw();
  }

  /** Draws on the next frame. While the view moves, a slow drawing is thinned, and completed once it rests. */
  redraw(moving = false) {
    if (moving) this.setFocus({});
    byId("stage").ariaBusy = true;
    cancelAnimationFrame(this.frame);
    clearTimeout(this.rest);
    this.frame = requestAnimationFrame(() => {
      const step = moving ? Math.ceil(Math.min(this.cost.cloud / frameBudget, this.cloud.count / fewestPoints)) || 1 : 1;
      const rough = moving && (this.cost.skeleton > frameBudget || this.skeleton.arcs > 2000);
      const started = performance.now();
      this.drawCloud(step);
      const between = performance.now();
      this.drawSkeleton(rough);
      this.drawMarks();
      this.drawScale();
      if (step === 1) this.cost.cloud = between - started;
      if (!rough) this.cost.skeleton = performance.now() - between;
      if (step > 1 || rough) this.rest = setTimeout(() => this.redraw(), 120);
      else byId("stage").ariaBusy = false;
    });
  }

  /** Returns where the rows that have cells are on the screen. */
  sites() {
    const { judged } = this.doc.projection;
    return Float32Array.from({ length: 3 * judged.length }, (_, i) => this.cloud.screen[3 * judged[Math.floor(i / 3)] + (i % 3)]);
  }

  drawCloud(step) {
    const { cloud, camera, doc, paint } = this;
    cloud.project(camera);
    byId("stage").style.background = paint.cells ? "#e3ecf6" : "";
    if (!byId("show-points").checked) return void cleared(cloud.canvas);
    if (paint.cells) return drawCells(cleared(cloud.canvas), camera, doc.projection, this.sites(), paint.cells);
    const fitting = doc.atPlaces ? 5 : Math.min(Math.max(0.5 * cloud.spacing * camera.scale, 0.8), 3.5 * camera.zoom ** 0.25);
    cloud.draw(paint.points, fitting * 2 ** byId("size").valueAsNumber, step, doc.deep && !doc.projection ? 110 : 0);
  }

  drawSkeleton(rough) {
    const context = cleared(byId("lines"));
    this.skeleton.project(this.camera);
    if (byId("show-skeleton").checked) this.skeleton.draw(context, this.camera.zoom, rough);
  }

  /** Draws what is under the pointer, and the chosen root or point. */
  drawMarks() {
    const context = cleared(byId("marks"));
    const outline = (width) => {
      for (const [strokeStyle, lineWidth] of [["#fff", width + 3], [highlight, width]]) Object.assign(context, { strokeStyle, lineWidth }).stroke();
    };
    const ring = (position, radius) => {
      const [x, y] = this.camera.project(position);
      context.beginPath();
      addCircle(context, x, y, radius);
      outline(2.5);
    };
    const { arc = -1, point = -1, feature = -1 } = this.focus;
    if (arc >= 0) {
      context.beginPath();
      this.skeleton.trace(context, arc);
      outline(3.5);
    }
    if (point >= 0) ring(this.doc.points.subarray(3 * point, 3 * point + 3), 5);
    if (feature >= 0) for (const at of [6 * feature, 6 * feature + 3]) ring(this.doc.diagram.ends.subarray(at, at + 3), 9);
    if (this.paint.mark) ring(this.paint.mark, 7);
  }

  drawScale() {
    const { unit, unitName } = this.doc;
    const bar = byId("scale");
    bar.hidden = unit === 0;
    if (bar.hidden) return;
    const length = roundDown((130 * unit) / this.camera.scale);
    bar.style.width = `${(length * this.camera.scale) / unit}px`;
    bar.textContent = formatLength(length, unitName);
  }

  drawDiagram() {
    if (!byId("diagram").hidden) this.diagram.draw(this.skeleton.level, this.focus.feature ?? -1);
  }

  setFocus(focus, event, sections = []) {
    const changed = focus.feature !== this.focus.feature;
    this.focus = focus;
    if (changed) this.drawDiagram();
    this.drawMarks();
    showTip(event, sections);
  }

  hover(event, x, y) {
    const { level } = this.skeleton;
    let place = byId("show-skeleton").checked ? this.skeleton.nearest([x, y], 5) : null;
    const wanted = byId("show-points").checked && (!place || this.doc.columns.length > 0);
    let point = wanted ? nearestDot(this.cloud.screen, x, y, place ? 3 : 7) : -1;
    if (this.paint.points?.[point] === 0 || (place && place.arc !== level.pointArc[point])) point = -1;
    if (!place && level.pointArc[point] >= 0) place = { arc: level.pointArc[point], t: level.pointT[point] / 255 };
    const sections = [];
    if (place) sections.push(describeArc(level, place.arc, this.doc.unitName, this.paint.distance?.(place.arc, place.t)));
    if (point >= 0) sections.push(describePoint(this.doc, point));
    this.setFocus({ arc: place?.arc, point }, event, sections);
  }

  click(event, x, y) {
    if (this.coloring.pick) {
      this.coloring.pick(x, y);
      this.repaint();
    }
    this.hover(event, x, y); // a touch has no other way to hover
  }

  save() {
    const { width, height } = byId("cloud");
    const context = element("canvas", { width, height }).getContext("2d");
    context.fillStyle = byId("stage").style.background || "#fff";
    context.fillRect(0, 0, width, height);
    for (const id of ["cloud", "lines", "marks"]) context.drawImage(byId(id), 0, 0);
    element("a", { href: context.canvas.toDataURL(), download: "skeleton.png" }).click();
  }
}

async function start() {
  try {
    new Viewer(await readDocument());
  } catch (error) {
    byId("rows").textContent = `This page could not be shown: ${error.message}`;
    throw error;
  }
}
