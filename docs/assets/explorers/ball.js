// Une perte quadratique, une boule, leur contact et leur dessin. Un test confronte ce contact à m11.contact_point.

import { along, circle } from "../m11/scripts/scene.js";

export const DIAMOND = { name: "L₁", ratio: 1, color: "orange", title: "L₁ : le losange" };
export const DISC = { name: "L₂", ratio: 0, color: "blue", title: "L₂ : le disque" };
export const ELASTIC = { name: "Elastic net", ratio: 0.5, color: "green", title: "Elastic net, ρ = ½" };

export const dot = (u, v) => u[0] * v[0] + u[1] * v[1];
const times = (A, w) => [dot(A[0], w), dot(A[1], w)];
export const penalty = (w, ratio) => ratio * (Math.abs(w[0]) + Math.abs(w[1])) + ((1 - ratio) / 2) * dot(w, w);

export const loss = (A, free, w) => dot(along(w, free, -1), times(A, along(w, free, -1)));
// L’opposé du gradient de la perte.
export const descent = (A, free, w) => along([0, 0], times(A, along(free, w, -1)), 2);
// Ce qui reste du budget en w : négatif hors de la boule.
export const slack = (w, t, ratio) => penalty([t, 0], ratio) - penalty(w, ratio);

// Le minimum de perte + prix × pénalité : dans le plan, il suffit d’essayer chaque jeu de signes.
export function penalized(A, free, price, ratio) {
  const pull = descent(A, free, [0, 0]);
  const a = 2 * A[0][0] + price * (1 - ratio), b = 2 * A[0][1], d = 2 * A[1][1] + price * (1 - ratio);
  for (let signs = 0; signs < 4; signs++) {
    const s1 = signs & 1 ? -1 : 1, s2 = signs & 2 ? -1 : 1;
    const p1 = pull[0] - price * ratio * s1, p2 = pull[1] - price * ratio * s2;
    const w = [(d * p1 - b * p2) / (a * d - b * b), (a * p2 - b * p1) / (a * d - b * b)];
    if (w[0] * s1 > 0 && w[1] * s2 > 0) return w;
  }
  const [p1, p2] = pull.map((p) => Math.sign(p) * Math.max(0, Math.abs(p) - price * ratio));
  return (p1 * p1) / a >= (p2 * p2) / d ? [p1 / a, 0] : [0, p2 / d];
}

// Encadre par dichotomie, entre 0 et `largest`, la valeur où `tooSmall` cesse d’être vrai.
export function bisect(tooSmall, largest, precision) {
  let [low, high] = [0, largest];
  while (high - low > precision) {
    const middle = (low + high) / 2;
    if (tooSmall(middle)) low = middle;
    else high = middle;
  }
  return { low, high };
}

// Le plus petit prix qui ramène la solution dans la boule.
export function contact(A, free, t, ratio) {
  if (slack(free, t, ratio) > -1e-9) return { point: free, price: 0 };
  const { high } = bisect((price) => slack(penalized(A, free, price, ratio), t, ratio) < 0, 128, 1e-9);
  return { point: penalized(A, free, high, ratio).map((w) => Math.round(w * 1e7) / 1e7), price: high };
}

// La ligne de niveau qui passe par `point` : son rayon et le rayon conjugué en sont les deux demi-axes obliques.
export function levelSet(A, free, point, count = 64) {
  const radius = along(point, free, -1);
  const [x, y] = times(A, radius).map((part) => part / Math.sqrt(A[0][0] * A[1][1] - A[0][1] ** 2));
  return circle(count).map((unit) => [free[0] + unit[0] * radius[0] - unit[1] * y, free[1] + unit[0] * radius[1] + unit[1] * x]);
}

// Les mêmes lignes de niveau sous chaque boule, de plus en plus sombres vers le minimum libre.
function bowl(plot, A, free) {
  for (const radius of [0.45, 0.9, 1.35, 1.8, 2.25]) {
    plot.area(levelSet(A, free, along(free, [radius, 0]), 40), { color: "purple", opacity: 0.06 });
  }
}

export function axes(plot) {
  plot.line(plot.across([0, 1], 0), { color: "faint", width: 1 });
  plot.line(plot.across([1, 0], 0), { color: "faint", width: 1 });
}

// Dans chaque direction, le bord est à la racine positive d’un trinôme.
export function ball(plot, t, { ratio, color }) {
  const budget = penalty([t, 0], ratio);
  const outline = circle(ratio === 1 ? 4 : 48).map((unit) => {
    const slope = ratio * (Math.abs(unit[0]) + Math.abs(unit[1]));
    return along([0, 0], unit, (2 * budget) / (slope + Math.sqrt(slope ** 2 + 2 * (1 - ratio) * budget)));
  });
  axes(plot);
  plot.area(outline, { color, opacity: 0.18 });
  plot.line(outline, { name: "boule", color });
}

// La boule sous la cuvette, et l’ellipse qui la touche.
export function touching(plot, A, free, t, shape) {
  const { point } = contact(A, free, t, shape.ratio);
  bowl(plot, A, free);
  ball(plot, t, shape);
  plot.line(levelSet(A, free, point), { name: "ellipse", color: "purple", width: 1.6 });
  plot.mark(free, { name: "libre", color: "purple", shape: "cross" });
  plot.mark(point, { name: "contact", color: shape.color, size: 4.5 });
  return point;
}

export function verdict(free, t, point, { ratio }) {
  const left = slack(free, t, ratio);
  if (left > -1e-9) return left > 1e-9 ? "le minimum libre est dans la boule" : "le minimum libre est sur le bord";
  return point.includes(0) ? `${point[0] ? "w₂" : "w₁"} vaut exactement 0` : "aucun poids n’est nul";
}
