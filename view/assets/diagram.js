// The persistence diagram, turned so that persistence rises on a log scale: small features then have room.

const featureKinds = {
  component: { name: "Component", color: "#1a1d23" },
  "up-branch": { name: "Branch", color: "#0072b2" },
  "down-branch": { name: "Branch", color: "#0072b2" },
  loop: { name: "Loop", color: "#d55e00" },
};

class Diagram {
  constructor(canvas, features) {
    this.canvas = canvas;
    this.features = features;
    this.sizes = features.high.map((high, i) => high - features.low[i]);
    this.middles = features.high.map((high, i) => high / 2 + features.low[i] / 2);
    this.screen = new Float32Array(3 * this.sizes.length);
  }

  draw({ kept, threshold }, focus) {
    const context = cleared(this.canvas);
    const [left, right, top, bottom] = [44, this.canvas.clientWidth - 12, 28, this.canvas.clientHeight - 22];
    const [lowest, highest] = [Math.min(...this.features.low), Math.max(...this.features.high)];
    const most = Math.log10(Math.max(...this.sizes));
    const least = Math.min(Math.max(Math.log10(Math.min(...this.sizes)), most - 4), most - 1.2);
    const y = (size) => bottom - 5 - ((bottom - top - 5) * Math.max(0, Math.log10(size) - least)) / (most - least);
    const rule = (at, color) => {
      context.fillStyle = color;
      context.fillRect(left, Math.round(at), right - left, 1);
    };
    const label = (text, x, at, align, color = soft) => {
      Object.assign(context, { fillStyle: color, textAlign: align, textBaseline: "middle", font: `10px ${getComputedStyle(this.canvas).fontFamily}` });
      context.fillText(text, x, at);
    };

    for (let power = Math.ceil(least); power <= most; power++) {
      rule(y(10 ** power), "#eceef2");
      label(Math.abs(power) > 3 ? `1e${power}` : formatNumber(10 ** power), left - 6, y(10 ** power), "right");
    }
    rule(bottom, "#ccd1d9");
    label("persistence", 8, 13, "left");
    label("● branch", right - 40, 13, "right", featureKinds["up-branch"].color);
    label("◆ loop", right, 13, "right", featureKinds.loop.color);
    label(formatNumber(lowest), left, bottom + 11, "left");
    label("height", (left + right) / 2, bottom + 11, "center");
    label(formatNumber(highest), right, bottom + 11, "right");

    this.sizes.forEach((size, i) => this.screen.set([left + ((right - left) * (this.middles[i] - lowest)) / (highest - lowest), y(size)], 3 * i));
    const radius = this.sizes.length > 300 ? 1.8 : 3;
    for (const wanted of [0, 1]) {
      this.features.kinds.forEach((kind, i) => {
        if (kept[i] !== wanted) return;
        context.fillStyle = wanted ? featureKinds[kind].color : "#c9cdd4";
        this.traceSymbol(context, i, radius);
        context.fill();
      });
    }
    if (threshold > 0) rule(Math.max(y(threshold), top - 6), ink);
    if (focus >= 0) {
      Object.assign(context, { strokeStyle: highlight, lineWidth: 2 });
      this.traceSymbol(context, focus, radius + 3);
      context.stroke();
    }
  }

  traceSymbol(context, i, radius) {
    const [x, y] = this.screen.subarray(3 * i);
    const kind = this.features.kinds[i];
    context.beginPath();
    if (kind === "component") context.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    else if (kind === "loop") for (const [dx, dy] of [[1, 0], [0, 1], [-1, 0], [0, -1]]) context.lineTo(x + 1.35 * radius * dx, y + 1.35 * radius * dy);
    else addCircle(context, x, y, radius);
    context.closePath();
  }

  /** Returns the feature under a pointer event, or -1. A component gives way, as it may lie on a loop that spans it. */
  featureAt({ offsetX, offsetY }) {
    const others = this.screen.map((x, i) => (this.features.kinds[Math.floor(i / 3)] === "component" ? NaN : x));
    const feature = nearestDot(others, offsetX, offsetY, 8);
    return feature >= 0 ? feature : nearestDot(this.screen, offsetX, offsetY, 8);
  }

  describe(i, kept) {
    const { kinds, low, high } = this.features;
    const rows = [["Persistence", formatNumber(this.sizes[i])], ["Heights", `${formatNumber(low[i])} to ${formatNumber(high[i])}`]];
    return [`${featureKinds[kinds[i]].name}, ${kept ? "kept" : "removed"}`, rows];
  }
}
