// Draws one level of the skeleton, and finds places and distances on it.

class Skeleton {
  /** A segment whose ends are over half of wrap apart crosses the edge of a map, and is not drawn. */
  constructor(level, wrap) {
    this.level = level;
    this.arcs = level.from.length;
    this.longest = wrap / 2 || Infinity;
    this.screen = new Float32Array(level.vertices.length);
    this.incident = Array.from({ length: level.nodes.length / 3 }, () => []);
    for (let arc = 0; arc < this.arcs; arc++) {
      this.incident[level.from[arc]].push(arc);
      this.incident[level.to[arc]].push(arc);
    }
  }

  project(camera) {
    camera.project(this.level.vertices, this.screen);
    this.nodes = camera.project(this.level.nodes);
  }

  broken(vertex) {
    return Math.abs(this.level.vertices[3 * vertex] - this.level.vertices[3 * vertex - 3]) > this.longest;
  }

  /** Adds an arc to the context's path, without the vertices that are within grain of the last. */
  trace(context, arc, grain = 1) {
    const { screen, level: { starts } } = this;
    let lastX, lastY;
    for (let i = starts[arc], end = starts[arc + 1]; i < end; i++) {
      const x = screen[3 * i], y = screen[3 * i + 1];
      if (i === starts[arc] || this.broken(i)) context.moveTo(x, y);
      else if (i === end - 1 || Math.abs(x - lastX) + Math.abs(y - lastY) > grain) context.lineTo(x, y);
      else continue;
      lastX = x;
      lastY = y;
    }
  }

  /** A rough drawing is quicker: it has hairlines and no nodes. */
  draw(context, zoom, rough) {
    const width = Math.min(2.4, Math.max(0.9, 5.5 / (this.arcs / zoom + 20) ** 0.24));
    context.strokeStyle = context.fillStyle = ink;
    context.lineWidth = rough ? 1 / context.getTransform().a : width;
    for (const repaired of [0, 1]) {
      context.setLineDash(repaired ? [2 * width, 3 * width] : []);
      // Many short paths fill faster than one long one.
      for (let first = 0; first < this.arcs; first += 32) {
        context.beginPath();
        for (let arc = first; arc < Math.min(first + 32, this.arcs); arc++) {
          if (this.level.repaired[arc] === repaired) this.trace(context, arc, rough ? 4 : 1);
        }
        context.stroke();
      }
    }
    context.setLineDash([]);
    for (let i = 0; i < this.nodes.length && !rough; i += 3) {
      context.beginPath();
      addCircle(context, this.nodes[i], this.nodes[i + 1], 1.4 * width);
      context.fill();
    }
  }

  /**
   * Returns the place nearest to a query and within reach, or null. A query of two numbers is on the screen, and one
   * of three in the scene. A place has an arc, its t, and its position in the scene.
   */
  nearest(query, reach = Infinity) {
    const { starts, t, vertices } = this.level;
    const [x, y, z = 0] = query;
    const [v, depth] = query.length === 2 ? [this.screen, 0] : [vertices, 1];
    let best = null, least = reach * reach;
    for (let arc = 0; arc < this.arcs; arc++) {
      for (let i = starts[arc] + 1; i < starts[arc + 1]; i++) {
        const a = 3 * i - 3;
        const dx = v[a + 3] - v[a], dy = v[a + 4] - v[a + 1], dz = depth * (v[a + 5] - v[a + 2]);
        const qx = x - v[a], qy = y - v[a + 1], qz = depth * (z - v[a + 2]);
        const share = Math.min(Math.max((qx * dx + qy * dy + qz * dz) / (dx * dx + dy * dy + dz * dz) || 0, 0), 1);
        const squared = (qx - share * dx) ** 2 + (qy - share * dy) ** 2 + (qz - share * dz) ** 2;
        if (squared < least && !this.broken(i)) [best, least] = [{ arc, i, share }, squared];
      }
    }
    if (!best) return null;
    const { arc, i, share } = best;
    const between = (a, b) => a + share * (b - a);
    return { arc, t: between(t[i - 1], t[i]), position: [0, 1, 2].map((k) => between(vertices[3 * i - 3 + k], vertices[3 * i + k])) };
  }

  /** Returns the function that gives the distance along the skeleton from root to a place, or Infinity. */
  distancesFrom(root) {
    const { from, to, length } = this.level;
    const best = new Float64Array(this.incident.length).fill(Infinity);
    const queue = []; // of [distance, node], nearest last
    const reach = (node, distance) => {
      if (distance >= best[node]) return;
      best[node] = distance;
      let at = queue.length;
      while (at > 0 && queue[at - 1][0] < distance) at--;
      queue.splice(at, 0, [distance, node]);
    };
    reach(from[root.arc], root.t * length[root.arc]);
    reach(to[root.arc], (1 - root.t) * length[root.arc]);
    while (queue.length > 0) {
      const [distance, node] = queue.pop();
      if (distance > best[node]) continue;
      for (const arc of this.incident[node]) reach(from[arc] + to[arc] - node, distance + length[arc]);
    }
    return (arc, t) => {
      if (arc < 0) return Infinity;
      const direct = arc === root.arc ? Math.abs(t - root.t) * length[arc] : Infinity;
      return Math.min(direct, best[from[arc]] + t * length[arc], best[to[arc]] + (1 - t) * length[arc]);
    };
  }
}
