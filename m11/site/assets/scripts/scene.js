// Ce dont un explorateur compose sa scène. Rien ici ne touche à la page : la construction exécute ce même code.

export function number(value, digits) {
  const plain =
    digits === undefined
      ? String(Number(Math.abs(value) < 1000 ? value.toPrecision(3) : value.toFixed(0)))
      : value.toFixed(digits);
  const [mantissa, power] = plain.split("e");
  const [whole, decimals] = mantissa.replace("-", "").split(".");
  const sign = Number(plain) < 0 ? "−" : "";
  const exponent = power
    ? ` × 10${[...power.replace("+", "")].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻").join("")}`
    : "";
  return sign + whole.replace(/\B(?=(\d{3})+$)/g, "\u202f") + (decimals ? `,${decimals}` : "") + exponent;
}

// Un zéro exact s’écrit « 0 » ; un petit nombre garde assez de chiffres pour ne pas lui ressembler.
export const weight = (value) => (Math.abs(value) < 5e-4 ? number(value) : number(value, 3));
export const pair = (point, digits) => `(${point.map((value) => number(value, digits)).join("\u202f; ")})`;
export const along = (start, vector, scale = 1) => [start[0] + scale * vector[0], start[1] + scale * vector[1]];

export function range(first, last, count) {
  const values = [];
  for (let k = 0; k < count; k++) values.push(first + ((last - first) * k) / (count - 1));
  return values;
}

const circles = {};
// Le cercle unité ; son dernier point rejoint le premier.
export function circle(count = 72) {
  circles[count] ??= range(0, 2 * Math.PI, count + 1).map((angle) => [Math.cos(angle), Math.sin(angle)]);
  return [...circles[count]];
}

const typeset = (text) =>
  text
    .replace(/ ([;?!%])/g, "\u202f$1")
    .replace(/ ([:»])/g, "\u00a0$1")
    .replace(/« /g, "«\u00a0");

export class Plot {
  shapes = [];

  constructor({
    xlim,
    ylim,
    title = "",
    xlabel = "",
    ylabel = "",
    equal,
    ratio = 0.62,
    width = 328,
    right = 10,
    ...axes
  }) {
    if (equal) ratio = (ylim[1] - ylim[0]) / (xlim[1] - xlim[0]);
    Object.assign(this, {
      xlim,
      ylim,
      frame: { xlim, ylim, title, xlabel, ylabel, equal, ratio, width, right, ...axes },
    });
  }

  line(points, { name, color = "ink", width = 2, dashes = "" } = {}) {
    this.shapes.push({ kind: "line", name, points, color, style: { width, dashes } });
  }

  curve(f, options, count = 61) {
    this.line(
      range(0, 1, count)
        .map((share) => this.locate([share, 0])[0])
        .map((x) => [x, f(x)]),
      options,
    );
  }

  area(points, { name, color = "grey", opacity = 0.15 } = {}) {
    this.shapes.push({ kind: "area", name, points, color, style: { opacity } });
  }

  mark(points, { name, color = "ink", shape = "round", size = 4, hollow = false, opacity = 1 } = {}) {
    const several = points.length === 0 || Array.isArray(points[0]);
    this.shapes.push({
      kind: "mark",
      name,
      points: several ? points : [points],
      color,
      style: { shape, size, hollow, opacity },
    });
  }

  arrow(start, vector, { name, color = "ink", width = 2 } = {}) {
    this.shapes.push({ kind: "arrow", name, points: [start, along(start, vector)], color, style: { width } });
  }

  label(point, text, { of, color, side = "", bold = false } = {}) {
    this.shapes.push({ kind: "text", text, of, points: [point], color, style: { side, bold } });
  }

  handle(point, move, { color = "ink" } = {}) {
    this.shapes.push({ kind: "handle", move, points: [point], color, style: {} });
  }

  // La droite normale·p = niveau, d’un bord à l’autre.
  across([a, b], level) {
    return b ? this.xlim.map((x) => [x, (level - a * x) / b]) : this.ylim.map((y) => [level / a, y]);
  }

  // La place d’un point dans le repère, de 0 à 1 sur chaque axe ; `locate` fait l’inverse.
  share(point) {
    return [shareOf(point[0], this.xlim, this.frame.xlog), shareOf(point[1], this.ylim, this.frame.ylog)];
  }

  locate(shares) {
    return [valueAt(shares[0], this.xlim, this.frame.xlog), valueAt(shares[1], this.ylim, this.frame.ylog)];
  }
}

const shareOf = (value, lim, log) =>
  log ? Math.log(value / lim[0]) / Math.log(lim[1] / lim[0]) : (value - lim[0]) / (lim[1] - lim[0]);
const valueAt = (share, [low, high], log) => (log ? low * (high / low) ** share : low + share * (high - low));

// La scène quand chaque commande est au rang que donne `ranks`.
export function compose(draw, { data, controls }, ranks) {
  const [index, value] = [{}, {}];
  controls.forEach(({ key, values }, k) => {
    index[key] = ranks[k];
    value[key] = values[ranks[k]];
  });
  const { plots, message = "", readout = {} } = draw(data, { index, value });
  for (const { shapes } of plots) {
    for (const shape of shapes) shape.color ??= shapes.find(({ name }) => name && name === shape.of)?.color ?? "ink";
  }
  const rows = Object.entries(readout).map(([label, text]) => [label, String(text)]);
  return { plots, message, readout: rows, value };
}

export const escaped = (text) => typeset(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
