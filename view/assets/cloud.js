// Draws the points straight into pixels, which is quick enough to need no WebGL.

/** Dots are placed to within this fraction of a pixel. */
const subpixels = 4;

/** Returns the colour that is share/256 of the way from one opaque colour to another. */
function mix(from, to, share) {
  const rest = 256 - share;
  const redBlue = (Math.imul(from & 0xff00ff, rest) + Math.imul(to & 0xff00ff, share)) >>> 8;
  const green = (Math.imul(from & 0xff00, rest) + Math.imul(to & 0xff00, share)) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00) | 0xff000000;
}

/** Returns, for each offset within a pixel, pairs of a pixel's relative index and how much a dot covers it. */
function dotStamps(radius, stride) {
  const reach = Math.ceil(radius) + 1;
  return Array.from({ length: subpixels * subpixels }, (_, offset) => {
    const x = ((offset % subpixels) + 0.5) / subpixels;
    const y = (Math.floor(offset / subpixels) + 0.5) / subpixels;
    const pairs = [];
    for (let row = -reach; row <= reach; row++) {
      for (let column = -reach; column <= reach; column++) {
        const cover = Math.min(1, radius + 0.5 - Math.hypot(column + 0.5 - x, row + 0.5 - y));
        if (cover > 0.04) pairs.push(row * stride + column, Math.round(256 * cover));
      }
    }
    return Int32Array.from(pairs);
  });
}

/** The widest dot, and the border that spares dots from being clipped one by one, in pixels. */
const maxRadius = 22;
const border = 2 * (maxRadius + 2);

class Cloud {
  constructor(canvas, positions) {
    this.canvas = canvas;
    this.positions = positions;
    this.count = positions.length / 3;
    this.screen = new Float32Array(positions.length);
    this.order = new Int32Array(this.count);
    this.slab = new Uint8Array(this.count);
    this.spacing = this.measureSpacing();
  }

  /** Returns the usual gap between points in the first view, in units of the scene. */
  measureSpacing() {
    const cells = Math.ceil(Math.sqrt(2 * this.count));
    const counts = new Int32Array((cells + 1) ** 2);
    const cell = (x) => Math.round((x + 0.5) * cells);
    for (let i = 0; i < this.positions.length; i += 3) counts[cell(this.positions[i]) * (cells + 1) + cell(this.positions[i + 1])]++;
    const used = counts.filter((count) => count > 0);
    return used.reduce((sum, count) => sum + 1 / Math.sqrt(count), 0) / used.length / cells || 0;
  }

  project(camera) {
    camera.project(this.positions, this.screen);
  }

  /** Lists every step-th point in this.order, from back to front, and returns how many. */
  sort(step) {
    const { screen, slab, order, count } = this;
    let low = Infinity, high = -Infinity;
    for (let i = 2; i < screen.length; i += 3) {
      if (screen[i] < low) low = screen[i];
      if (screen[i] > high) high = screen[i];
    }
    // A shallow cloud uses only the nearest slabs, so that it is not faded.
    const scale = 255 / Math.max(high - low, 0.5);
    const starts = new Int32Array(257);
    for (let i = 0; i < count; i += step) starts[(slab[i] = 255.5 - (high - screen[3 * i + 2]) * scale) + 1 | 0]++;
    for (let i = 1; i < starts.length; i++) starts[i] += starts[i - 1];
    for (let i = 0; i < count; i += step) order[starts[slab[i]]++] = i;
    return Math.ceil(count / step);
  }

  /** Draws every step-th point, with a radius in CSS pixels. Further points fade by up to haze/256. */
  draw(colors, radius, step, haze) {
    const context = cleared(this.canvas);
    const { width, height } = this.canvas;
    const ratio = context.getTransform().a;
    const stride = width + 2 * border;
    if (this.image?.width !== stride || this.image.height !== height + 2 * border) this.image = new ImageData(stride, height + 2 * border);
    const pixels = new Int32Array(this.image.data.buffer).fill(-1);
    const stamps = dotStamps(Math.min(radius * ratio, maxRadius), stride);
    const { screen, order, slab } = this;
    for (let k = 0, n = this.sort(step); k < n; k++) {
      const i = order[k];
      const x = screen[3 * i] * ratio, y = screen[3 * i + 1] * ratio;
      if (!(x > -maxRadius && x < width + maxRadius && y > -maxRadius && y < height + maxRadius) || colors[i] === 0) continue;
      const fineX = ((x + border) * subpixels) | 0, fineY = ((y + border) * subpixels) | 0;
      const stamp = stamps[(fineY % subpixels) * subpixels + (fineX % subpixels)];
      const centre = ((fineY / subpixels) | 0) * stride + ((fineX / subpixels) | 0);
      const color = mix(colors[i], -1, ((255 - slab[i]) * haze) >> 8);
      for (let j = 0; j < stamp.length; j += 2) {
        const at = centre + stamp[j];
        pixels[at] = stamp[j + 1] === 256 ? color : mix(pixels[at], color, stamp[j + 1]);
      }
    }
    context.putImageData(this.image, -border, -border);
  }
}

/** Returns the index of the triple of screen that is nearest to x, y and within reach, or -1. */
function nearestDot(screen, x, y, reach) {
  let nearest = -1, least = reach * reach;
  for (let i = 0; i < screen.length; i += 3) {
    const squared = (screen[i] - x) ** 2 + (screen[i + 1] - y) ** 2;
    if (squared < least) [nearest, least] = [i / 3, squared];
  }
  return nearest;
}

/** Draws the Voronoi cell and the dot of each judged row of a projection. */
function drawCells(context, camera, { corners, starts }, sites, colors) {
  const screen = camera.project(corners);
  context.lineWidth = 0.7;
  colors.forEach((color, cell) => {
    context.beginPath();
    for (let i = starts[cell]; i < starts[cell + 1]; i++) context.lineTo(screen[3 * i], screen[3 * i + 1]);
    context.closePath();
    context.fillStyle = context.strokeStyle = css(color);
    context.fill();
    context.stroke();
  });
  context.beginPath();
  for (let i = 0; i < sites.length; i += 3) addCircle(context, sites[i], sites[i + 1], 1.2);
  context.fillStyle = "#1a1d2380";
  context.fill();
}
