// The view of the scene, and the gestures that move it.

/** An orthographic camera that turns about the middle of the screen. */
class Camera {
  constructor(stage, size) {
    this.stage = stage;
    this.size = size;
    this.reset();
  }

  reset() {
    this.target = [0, 0, 0];
    this.zoom = 1;
    this.yaw = this.pitch = 0;
  }

  /** CSS pixels for each unit of the scene. */
  get scale() {
    const fit = (room, extent) => Math.max(room - 90, room / 2, 1) / Math.max(extent, 0.02);
    const [width, height] = this.size[0] + this.size[1] > 0 ? this.size : [1, 1];
    return this.zoom * Math.min(fit(this.stage.clientWidth, width), fit(this.stage.clientHeight, height));
  }

  /** The directions rightwards, upwards and towards the eye. */
  get axes() {
    const [cy, sy, cp, sp] = [Math.cos(this.yaw), Math.sin(this.yaw), Math.cos(this.pitch), Math.sin(this.pitch)];
    return [[cy, 0, sy], [sp * sy, cp, -sp * cy], [-cp * sy, sp, cp * cy]];
  }

  /** Returns x and y in CSS pixels, and the depth, for each triple of positions. */
  project(positions, into = new Float32Array(positions.length)) {
    const [[rx, ry, rz], [ux, uy, uz], [fx, fy, fz]] = this.axes;
    const [tx, ty, tz] = this.target;
    const { scale } = this;
    const left = this.stage.clientWidth / 2;
    const top = this.stage.clientHeight / 2;
    for (let i = 0; i < positions.length; i += 3) {
      const x = positions[i] - tx, y = positions[i + 1] - ty, z = positions[i + 2] - tz;
      into[i] = left + scale * (rx * x + ry * y + rz * z);
      into[i + 1] = top - scale * (ux * x + uy * y + uz * z);
      into[i + 2] = fx * positions[i] + fy * positions[i + 1] + fz * positions[i + 2];
    }
    return into;
  }

  pan(dx, dy) {
    const { scale, axes: [right, up] } = this;
    this.target = this.target.map((x, i) => x - (dx * right[i] - dy * up[i]) / scale);
  }

  turn(dx, dy) {
    this.yaw += dx / 160;
    this.pitch = Math.min(Math.max(this.pitch + dy / 160, -Math.PI / 2), Math.PI / 2);
  }

  /** Zooms, keeping still what is at x, y. */
  zoomAt(factor, x = this.stage.clientWidth / 2, y = this.stage.clientHeight / 2) {
    const dx = x - this.stage.clientWidth / 2;
    const dy = y - this.stage.clientHeight / 2;
    this.pan(-dx, -dy);
    this.zoom = Math.min(Math.max(this.zoom * factor, 0.2), 2e4);
    this.pan(dx, dy);
  }
}

/** Lets mouse, touch and keys move the camera. It calls back moved, hovered and clicked, and asks canTurn. */
function steer(camera, { moved, hovered, clicked, canTurn }) {
  const { stage } = camera;
  const pointers = new Map();
  let travel = 0;
  const local = (event) => {
    const box = stage.getBoundingClientRect();
    return [event.clientX - box.left, event.clientY - box.top];
  };
  const drag = (dx, dy, pan) => (canTurn() && !pan ? camera.turn(dx, dy) : camera.pan(dx, dy));

  stage.onpointerdown = (event) => {
    if (event.target.closest("button")) return;
    stage.setPointerCapture(event.pointerId);
    travel = pointers.size > 0 ? Infinity : 0;
    pointers.set(event.pointerId, local(event));
  };
  stage.onpointermove = (event) => {
    const [x, y] = local(event);
    const last = pointers.get(event.pointerId);
    if (!last) return hovered(event, x, y);
    const [dx, dy] = [x - last[0], y - last[1]];
    const other = [...pointers.values()].find((pointer) => pointer !== last);
    pointers.set(event.pointerId, [x, y]);
    travel += Math.hypot(dx, dy);
    if (other) {
      const apart = ([px, py]) => Math.max(1, Math.hypot(px - other[0], py - other[1]));
      camera.pan(dx / 2, dy / 2);
      camera.zoomAt(apart([x, y]) / apart(last), (x + other[0]) / 2, (y + other[1]) / 2);
    } else {
      drag(dx, dy, event.shiftKey || event.buttons > 1);
    }
    moved();
  };
  stage.onpointerup = (event) => {
    if (pointers.delete(event.pointerId) && travel < 4 && event.button === 0) clicked(event, ...local(event));
  };
  stage.onpointercancel = (event) => pointers.delete(event.pointerId);
  stage.oncontextmenu = (event) => event.preventDefault();
  stage.addEventListener("wheel", (event) => {
    event.preventDefault();
    camera.zoomAt(Math.exp(-event.deltaY * (event.deltaMode ? 0.05 : event.ctrlKey ? 0.01 : 0.002)), ...local(event));
    moved();
  }, { passive: false });
  stage.onkeydown = (event) => {
    const step = { ArrowLeft: [-30, 0], ArrowRight: [30, 0], ArrowUp: [0, -30], ArrowDown: [0, 30] }[event.key];
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[event.key];
    if (event.ctrlKey || event.metaKey || event.altKey || !(step || factor)) return;
    event.preventDefault();
    if (step) drag(...step, event.shiftKey);
    else camera.zoomAt(factor);
    moved();
  };
}
