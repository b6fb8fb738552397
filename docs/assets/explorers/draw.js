// Le dessin commun aux explorateurs : un repère, des traits, des points, des nombres à la française.

const WIDTH = 360;

export function number(value, digits) {
  const options = digits === undefined ? { maximumSignificantDigits: 3 } : { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString("fr-FR", { ...options, signDisplay: "negative" }).replace("-", "−");
}

// Un zéro exact s’écrit « 0 » ; un petit nombre garde assez de chiffres pour ne pas lui ressembler.
export const weight = (value) => (value === 0 ? "0" : Math.abs(value) < 5e-4 ? number(value) : number(value, 3));
export const pair = (point, digits) => `(${point.map((value) => number(value, digits)).join("\u202f; ")})`;
export const along = (start, vector, scale = 1) => start.map((value, k) => value + scale * vector[k]);

export function circle(count = 96) {
  const angles = Array.from({ length: count + 1 }, (_, k) => (2 * Math.PI * k) / count);
  return angles.map((angle) => [Math.cos(angle), Math.sin(angle)]);
}

const integers = ([low, high]) => Array.from({ length: Math.floor(high) - Math.ceil(low) + 1 }, (_, k) => Math.ceil(low) + k);

function node(name, attributes, text = "") {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.textContent = text;
  return element;
}

export class Plot {
  // Les graduations sont des couples [position, texte] ; par défaut, les entiers.
  constructor(svg, { xlim, ylim, xlabel, ylabel, xticks, right = 12 }) {
    const box = { x: 42, y: 10, width: WIDTH - 42 - right, height: svg.viewBox.baseVal.height - 54 };
    Object.assign(this, { svg, xlim, ylim, box });
    const bottom = box.y + box.height;
    this.inside = node("svg", { ...box, viewBox: Object.values(box).join(" ") });
    this.outside = node("g", {});
    // La poignée survit d’un dessin à l’autre : la remplacer interromprait un glissement au doigt.
    svg.querySelector(".scene")?.remove();
    const scene = node("g", { class: "scene", "aria-hidden": true });
    scene.append(this.inside, this.outside);
    svg.prepend(scene);

    let axes = `M${box.x} ${box.y}V${bottom}h${box.width}`;
    for (const [x, text] of xticks ?? integers(xlim).map((x) => [x, number(x)])) {
      axes += `M${this.pixel([x, 0])[0]} ${bottom}v3`;
      this.write([this.pixel([x, 0])[0], bottom + 13], text, "ink", "middle");
    }
    for (const y of integers(ylim)) {
      axes += `M${box.x} ${this.pixel([0, y])[1]}h-3`;
      this.write([box.x - 6, this.pixel([0, y])[1]], number(y), "ink", "end");
    }
    this.outside.append(node("path", { d: axes, fill: "none", stroke: "var(--grey)" }));
    this.write([box.x + box.width / 2, bottom + 33], xlabel, "ink", "middle");
    this.write([0, 0], ylabel, "ink", "middle", { transform: `translate(10 ${box.y + box.height / 2}) rotate(-90)` });
  }

  pixel([x, y]) {
    const { box, xlim, ylim } = this;
    return [
      box.x + (box.width * (x - xlim[0])) / (xlim[1] - xlim[0]),
      box.y + (box.height * (ylim[1] - y)) / (ylim[1] - ylim[0]),
    ];
  }

  // Les coordonnées, dans le repère, d’un événement du pointeur.
  locate(event) {
    const { box, xlim, ylim } = this;
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [
      xlim[0] + ((x - box.x) / box.width) * (xlim[1] - xlim[0]),
      ylim[1] - ((y - box.y) / box.height) * (ylim[1] - ylim[0]),
    ];
  }

  line(points, color, width = 2, dashes = "none") {
    this.#shape("polyline", points, { fill: "none", stroke: `var(--${color})`, "stroke-width": width, "stroke-dasharray": dashes });
  }

  area(points, color, opacity = 0.15) {
    this.#shape("polygon", points, { fill: `var(--${color})`, opacity });
  }

  // La droite normale·p = niveau, d’un bord à l’autre.
  across(normal, level) {
    return this.xlim.map((x) => [x, (level - normal[0] * x) / normal[1]]);
  }

  mark(point, color, shape = "round", size = 4, hollow = false) {
    const d = {
      round: `M${-size} 0a${size} ${size} 0 1 0 0 -0.01z`,
      square: `M${-size} ${-size}H${size}V${size}H${-size}z`,
      diamond: `M${-1.3 * size} 0L0 ${1.3 * size}L${1.3 * size} 0L0 ${-1.3 * size}z`,
      triangle: `M${-size} ${size}H${size}L0 ${-size}z`,
      cross: `M${-size} 0H${size}M0 ${-size}V${size}`,
    }[shape];
    const paint = `var(--${color})`;
    const style = { fill: hollow ? "none" : paint, stroke: paint, "stroke-width": 1.4 };
    this.outside.append(node("path", { d, ...style, transform: `translate(${this.pixel(point)})` }));
  }

  arrow(start, vector, color, name) {
    const length = Math.hypot(...vector);
    if (length === 0) return;
    const tip = along(start, vector);
    const head = Math.min(1, (0.035 * (this.xlim[1] - this.xlim[0])) / length);
    const base = along(tip, vector, -head);
    const side = [-vector[1], vector[0]];
    this.line([start, base], color);
    this.area([tip, along(base, side, 0.42 * head), along(base, side, -0.42 * head)], color, 1);
    const leftward = -vector[0] > Math.abs(vector[1]);
    this.label(tip, name, color, "start", leftward ? [0, 14] : [9, 4]);
  }

  label(point, text, color = "ink", anchor = "start", shift = [0, 0]) {
    this.write(along(this.pixel(point), shift), text, color, anchor);
  }

  write([x, y], text, color, anchor, extra = {}) {
    const style = { fill: `var(--${color})`, "text-anchor": anchor, "dominant-baseline": "central" };
    this.outside.append(node("text", { x, y, ...style, ...extra }, text));
  }

  // Une zone assez large pour un doigt, qui appelle `move` tant qu’on la fait glisser.
  handle(point, move) {
    const handle = this.svg.querySelector(".handle") ?? this.svg.appendChild(node("circle", { class: "handle", r: 26, fill: "transparent" }));
    handle.setAttribute("transform", `translate(${this.pixel(point)})`);
    handle.onpointerdown = (event) => handle.setPointerCapture(event.pointerId);
    handle.onpointermove = (event) => handle.hasPointerCapture(event.pointerId) && move(this.locate(event));
    handle.ontouchstart = (event) => event.preventDefault();
  }

  #shape(name, points, style) {
    this.inside.append(node(name, { points: points.map((point) => this.pixel(point)).join(" "), "stroke-linejoin": "round", ...style }));
  }
}
