// Le balisage d’une scène. Les positions sont des pourcentages : le dessin s’étire, ni ses textes ni ses traits.

import { LINE_HEIGHT, SIDES, textWidth } from "./scene-labels.js";
import { along, escaped } from "./scene.js";

// Les couleurs du thème clair ; pictures.css donne à chacune sa variante sombre.
export const COLORS = {
  ink: "#212529",
  grey: "#6b7280",
  faint: "#c9ced6",
  blue: "#0072b2",
  orange: "#c24e00",
  green: "#00805e",
  purple: "#a84d86",
  gold: "#946800",
  sky: "#2b87b8",
};

export const MARKS = {
  square: (r) => `M${-r} ${-r}H${r}V${r}H${-r}z`,
  diamond: (r) => `M${-r - 1} 0L0 ${r + 1}L${r + 1} 0L0 ${-r - 1}z`,
  triangle: (r) => `M${-r} ${r}H${r}L0 ${-r}z`,
  cross: (r) => `M${-r} 0H${r}M0 ${-r}V${r}`,
};

const round = (value) => Math.round(value * 10) / 10;
const percent = (share) => `${Math.round(share * 1e4) / 100}%`;
const path = (pixels) => `M${pixels.map(([x, y]) => `${round(x)} ${round(y)}`).join(" ")}`;

function tag(name, attributes, content = "") {
  const pairs = Object.entries(attributes).filter(([, value]) => value || value === 0);
  return `<${name}${pairs.map(([key, value]) => ` ${key}="${value}"`).join("")}>${content}</${name}>`;
}

export function markup(chart) {
  const pen = new Pen(chart);
  pen.axes(chart);
  const labels = chart.shapes.filter(({ box }) => box);
  for (const { tie, color } of labels.filter(({ tie }) => tie)) pen.line({ pixels: tie, color, style: { width: 0.8 } });
  for (const shape of chart.shapes)
    if (["line", "area", "mark", "arrow"].includes(shape.kind) && shape.pixels.length) pen[shape.kind](shape);
  for (const { pixels, text, offset, side, color, style } of labels) {
    const anchor = ["end", "middle", "start"][SIDES[side][0] + 1];
    pen.add(
      pen.text(pixels[0], text, offset, anchor, {
        class: "label",
        fill: COLORS[color],
        "font-weight": style.bold && 600,
      }),
    );
  }
  pen.add("");
  return pen.svg;
}

// Dans un repère rétréci, on n’écrit qu’une graduation sur deux, ou sur trois, plutôt que de les superposer.
function legible(ticks, position, extent) {
  const apart = (a, b) => Math.abs(position(a[0]) - position(b[0])) >= (extent(a[1]) + extent(b[1])) / 2;
  const zero = Math.max(
    0,
    ticks.findIndex(([value]) => value === 0),
  );
  for (let step = 1; ; step++) {
    const kept = ticks.filter((_, k) => (k - zero) % step === 0);
    if (kept.every((tick, k) => k === 0 || apart(kept[k - 1], tick))) return kept;
  }
}

class Pen {
  svg = "";
  stretched = "";

  constructor({ width, height }) {
    Object.assign(this, { width, height });
  }

  // Ajoute un élément de taille fixe, par-dessus les traits et les zones en attente, qui eux s’étirent.
  add(fixed) {
    const box = {
      viewBox: `0 0 ${this.width} ${this.height}`,
      preserveAspectRatio: "none",
      overflow: "hidden",
      "stroke-linejoin": "round",
    };
    this.svg += (this.stretched && tag("svg", box, this.stretched)) + fixed;
    this.stretched = "";
  }

  at([x, y]) {
    return { x: percent(x / this.width), y: percent(y / this.height) };
  }

  pinned(point, content) {
    return tag("svg", { ...this.at(point), overflow: "visible" }, content);
  }

  shows([x, y]) {
    return x > -1 && x < this.width + 1 && y > -1 && y < this.height + 1;
  }

  text(point, text, [dx, dy], anchor, style = {}) {
    const lines = text.split("\n").map((line, k, { length }) => {
      const shift = { dx: round(dx), dy: round(dy + 4.5 + LINE_HEIGHT * (k - (length - 1) / 2)) };
      return (
        line &&
        tag("text", { ...this.at(point), ...shift, "text-anchor": anchor, fill: COLORS.ink, ...style }, escaped(line))
      );
    });
    return lines.join("");
  }

  axes({ frame, width, height, margins, xticks, yticks, pixel }) {
    const tick = (point, d) => this.pinned(point, tag("path", { d, stroke: COLORS.grey }));
    if (xticks.length) this.add(tag("line", { x2: "100%", y1: "100%", y2: "100%", stroke: COLORS.grey }));
    if (yticks.length) this.add(tag("line", { y2: "100%", stroke: COLORS.grey }));
    const across = (x) => pixel([x, frame.ylim[0]])[0];
    const down = (y) => pixel([frame.xlim[0], y])[1];
    for (const [x] of xticks) this.add(tick([across(x), height], "M0 0v3"));
    for (const [y] of yticks) this.add(tick([0, down(y)], "M0 0h-3"));
    for (const [x, text] of legible(xticks, across, (text) => textWidth(text) + 2))
      this.add(this.text([across(x), height], text, [0, 13], "middle"));
    for (const [y, text] of legible(yticks, down, () => 12)) this.add(this.text([0, down(y)], text, [-6, 0], "end"));
    this.add(this.text([width / 2, 0], frame.title, [0, -16], "middle", { "font-weight": 600 }));
    this.add(this.text([width / 2, height], frame.xlabel, [0, margins[2] - 11], "middle"));
    this.add(
      this.pinned(
        [0, height / 2],
        this.text([0, 0], frame.ylabel, [0, 8 - margins[3]], "middle", { transform: "rotate(-90)" }),
      ),
    );
  }

  line({ pixels, color, style }) {
    const stroke = { stroke: COLORS[color], "stroke-width": style.width, "stroke-dasharray": style.dashes };
    this.stretched += tag("path", { d: path(pixels), fill: "none", ...stroke });
  }

  area({ pixels, color, style }) {
    this.stretched += tag("path", { d: `${path(pixels)}z`, fill: COLORS[color], opacity: style.opacity });
  }

  mark({ pixels, color, style: { shape, size, hollow, opacity } }) {
    const marks = pixels
      .filter((point) => this.shows(point))
      .map((point) => {
        const { x, y } = this.at(point);
        return shape === "round"
          ? tag("circle", { cx: x, cy: y, r: size })
          : this.pinned(point, tag("path", { d: MARKS[shape](size) }));
      });
    this.add(
      tag(
        "g",
        { fill: hollow ? "none" : COLORS[color], stroke: COLORS[color], "stroke-width": 1.4, opacity },
        marks.join(""),
      ),
    );
  }

  arrow({ pixels: [start, tip], color, style }) {
    const [dx, dy] = along(tip, start, -1);
    const length = Math.hypot(dx, dy);
    if (length < 1) return;
    this.line({ pixels: [start, along(tip, [dx, dy], -Math.min(1, 3 / length))], color, style });
    const transform = `rotate(${round((Math.atan2(dy, dx) * 180) / Math.PI)}) scale(${round(Math.min(1, length / 12))})`;
    if (this.shows(tip))
      this.add(this.pinned(tip, tag("path", { d: "M0 0l-11 4.5v-9z", fill: COLORS[color], transform })));
  }
}

export const readoutMarkup = (rows) =>
  rows.map(([label, text]) => `<div><dt>${escaped(label)}</dt><dd>${escaped(text)}</dd></div>`).join("");
