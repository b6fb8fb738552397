// La place des étiquettes d’un repère. Aucune ne couvre un point nommé, une poignée ou une autre étiquette.

export const LINE_HEIGHT = 15;
export const SIDES = {
  e: [1, 0],
  ne: [1, 1],
  se: [1, -1],
  n: [0, 1],
  s: [0, -1],
  w: [-1, 0],
  nw: [-1, 1],
  sw: [-1, -1],
  center: [0, 0],
};

const AROUND = Object.keys(SIDES).filter((side) => side !== "center");
// Les écarts essayés entre une étiquette et son point. Au-delà des premiers, un fil les relie.
const NEAR = [7, 13, 20];
const FAR = [30, 42, 56, 72, 90, 110];
const HANDLE_RADIUS = 12;
// Ce que coûte une place permise ; à moins de 1, on ne cherche pas plus loin.
const COSTS = { thickLine: 8, mistaken: 12, mark: 5, far: 9, thinLine: 1, pixel: 0.02 };

export const isPoint = ({ kind, name }) => kind === "handle" || (kind === "mark" && Boolean(name));

function advance(sign) {
  if (/[\s.,:;’'|()*ijlft₀-₉]/.test(sign)) return 4.6;
  if (/[mMW]/.test(sign)) return 12.4;
  return /[wA-ZΑ-Ω=<>≤≥−+∇]/.test(sign) ? 9.6 : 7.3;
}

const widths = new Map();

// Une estimation, puisque la police est celle du lecteur.
export function textWidth(text) {
  if (!widths.has(text)) {
    const lines = text.split("\n").map((line) => [...line].reduce((sum, sign) => sum + advance(sign), 0));
    widths.set(text, Math.max(...lines));
  }
  return widths.get(text);
}

// Donne à chaque étiquette son côté, son décalage et sa boîte. Celle qui ne tient nulle part reste sans boîte.
export function placeLabels(chart) {
  const labels = chart.shapes.filter(({ kind }) => kind === "text");
  const ground = new Ground(chart);
  for (const label of labels.filter(({ style }) => style.side)) {
    const wished = place(label, label.style.side, 6);
    if (ground.allows(wished.box) && !ground.misleads(label, wished.box)) ground.settle(label, wished);
  }
  for (const label of labels.filter(({ box }) => !box)) {
    const best = freest(label, ground);
    if (best) ground.settle(label, best);
  }
}

function place({ text, pixels, style }, side, gap) {
  const [dx, dy] = SIDES[side];
  const width = textWidth(text) * (style.bold ? 1.15 : 1);
  const height = LINE_HEIGHT * text.split("\n").length - 3;
  const reach = dx && dy ? 0.75 * gap : gap;
  const offset = [dx * reach, -dy * (reach + height / 2)];
  const left = pixels[0][0] + offset[0] + ((dx - 1) * width) / 2;
  const top = pixels[0][1] + offset[1] - height / 2;
  return { side, offset, box: [left, top, left + width, top + height] };
}

function freest(label, ground) {
  const wish = label.style.side;
  const sides = AROUND.includes(wish) ? [wish, ...AROUND] : AROUND;
  let best = null;
  for (const gap of ground.shows(label) ? [...NEAR, ...FAR] : NEAR) {
    const far = FAR.includes(gap);
    const least = gap * COSTS.pixel + (far ? COSTS.far : 0);
    for (const side of sides) {
      if (best && best.cost <= Math.max(1, least)) return best;
      const option = place(label, side, gap);
      if (!ground.allows(option.box)) continue;
      const mistaken = !far && ground.misleads(label, option.box);
      const cost = least + (mistaken ? COSTS.mistaken : 0) + ground.hindrance(option.box);
      if (!best || cost < best.cost) best = { ...option, cost, tied: Boolean(label.of) && (far || mistaken) };
    }
  }
  return best;
}

// Ce qu’une étiquette doit éviter.
class Ground {
  taken = [];

  constructor({ frame, width, height, margins, xticks, yticks, shapes }) {
    Object.assign(this, { width, height, shapes });
    // Une étiquette ne déborde que dans une marge sans texte.
    this.bounds = [
      yticks.length || frame.ylabel ? -3 : -margins[3],
      frame.title ? -7 : -margins[0],
      width + margins[1] + 2,
      height + (xticks.length || frame.xlabel ? 3 : margins[2]),
    ];
    this.points = shapes.filter(isPoint);
  }

  shows({ pixels: [[x, y]] }) {
    return x > -1 && x < this.width + 1 && y > -1 && y < this.height + 1;
  }

  allows(box) {
    const { bounds, taken, points } = this;
    if (box[0] < bounds[0] || box[1] < bounds[1] || box[2] > bounds[2] || box[3] > bounds[3]) return false;
    if (taken.some((other) => meet(box, other))) return false;
    return points.every(
      ({ kind, pixels, style }) => gapTo(box, pixels) >= (kind === "handle" ? HANDLE_RADIUS : style.size + 1),
    );
  }

  // Le nom d’un point trompe s’il est plus près d’un autre point, sauf si les deux sont confondus.
  misleads(label, box) {
    const owner = this.owner(label);
    if (!owner) return false;
    const own = gapTo(box, owner.pixels);
    const distinct = ([x, y]) => gapTo([x, y, x, y], owner.pixels) > 2;
    return this.points.some(({ pixels }) => pixels.length === 1 && distinct(pixels[0]) && gapTo(box, pixels) < own + 2);
  }

  owner({ of }) {
    return of && this.points.find(({ name, pixels }) => name === of && pixels.length === 1);
  }

  hindrance(box) {
    let cost = 0;
    for (const { kind, pixels, style } of this.shapes) {
      if (kind === "mark" && gapTo(box, pixels) < style.size) cost += COSTS.mark;
      if ((kind === "line" || kind === "arrow") && crosses(pixels, box))
        cost += style.width > 1 ? COSTS.thickLine : COSTS.thinLine;
    }
    return cost;
  }

  settle(label, { side, offset, box, tied }) {
    Object.assign(label, { side, offset, box });
    this.taken.push(box);
    if (!tied) return;
    const [x, y] = (this.owner(label) || label).pixels[0];
    label.tie = [
      [x, y],
      [clamp(x, box[0] - 2, box[2] + 2), clamp(y, box[1] - 2, box[3] + 2)],
    ];
  }
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const meet = (a, b) => a[0] < b[2] + 2 && b[0] < a[2] + 2 && a[1] < b[3] + 2 && b[1] < a[3] + 2;

// L’écart entre une boîte et le plus proche des points.
function gapTo(box, pixels) {
  let least = Infinity;
  for (const point of pixels) {
    const dx = point[0] - clamp(point[0], box[0], box[2]);
    const dy = point[1] - clamp(point[1], box[1], box[3]);
    least = Math.min(least, dx * dx + dy * dy);
  }
  return Math.sqrt(least);
}

// Un segment rencontre une boîte si leurs cadres se recouvrent et qu’il en sépare les coins.
function crosses(pixels, box) {
  const [left, top, right, bottom] = [box[0] - 2, box[1] - 2, box[2] + 2, box[3] + 2];
  for (let k = 1; k < pixels.length; k++) {
    const a = pixels[k - 1];
    const b = pixels[k];
    if (Math.max(a[0], b[0]) < left || Math.min(a[0], b[0]) > right) continue;
    if (Math.max(a[1], b[1]) < top || Math.min(a[1], b[1]) > bottom) continue;
    const side = (x, y) => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
    const corners = [side(left, top), side(right, top), side(left, bottom), side(right, bottom)];
    if (Math.min(...corners) <= 0 && Math.max(...corners) >= 0) return true;
  }
  return false;
}
