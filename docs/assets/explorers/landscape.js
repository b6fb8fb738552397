// La carte commune aux leçons 1 et 2 : la cuvette, sa contrainte, et la bille contre la clôture.

import { Plot, along, circle } from "../m11/scripts/scene.js";

const XLIM = [-1.8, 5.2];
const YLIM = [-1.4, 3.5];

// Les vecteurs sont tous réduits du même facteur : leurs longueurs restent comparables.
export const scaled = (vector, factor = 1) => along([0, 0], vector, 0.3 * factor);

// L’angle de deux vecteurs, en degrés, entre 0 et 180.
export const angle = ([a, b], [c, d]) => (Math.atan2(Math.abs(a * d - b * c), a * c + b * d) * 180) / Math.PI;

// Les lignes de niveau, plus sombres vers le fond, et celle qui passe par `point`.
export function map({ center }, point, title) {
  const plot = new Plot({ xlim: XLIM, ylim: YLIM, xlabel: "x", ylabel: "y", title, equal: true });
  const ring = (radius) => circle(64).map((unit) => along(center, unit, radius));
  for (const radius of [0.6, 1.2, 1.8, 2.4, 3]) plot.area(ring(radius), { color: "blue", opacity: 0.055 });
  plot.line(ring(Math.hypot(...along(point, center, -1))), { name: "niveau", color: "blue", width: 1 });
  plot.mark(center, { name: "fond", color: "grey", shape: "cross" });
  return plot;
}

export function trail(plot, { center, normal }, level) {
  const line = plot.across(normal, level);
  plot.line(line, { name: "sentier", color: "green", width: 2.5 });
  plot.label([3.4, (level - 3.4 * normal[0]) / normal[1]], "sentier", { of: "sentier" });
  plot.label(center, "minimum libre", { of: "fond" });
}

// Le k-ième équilibre : la zone permise, la bille, et ce qui la pousse de part et d’autre.
export function fenced({ bowl, bounds, points, gradients, prices }, k, title) {
  const [point, plot] = [points[k], map(bowl, points[k], title)];
  const fence = plot.across(bowl.normal, bounds[k]);
  const below = fence.map((end) => along(end, [0, -10])).reverse();
  plot.area([...fence, ...below], { name: "zone", color: "green", opacity: 0.14 });
  plot.line(fence, { name: "clôture", color: "green", width: 2.5 });
  if (prices[k] > 0) {
    const pushes = [
      ["pente", "−∇f", "blue", scaled(gradients[k], -1)],
      ["réaction", "−μ∇g", "orange", scaled(bowl.normal, -prices[k])],
    ];
    for (const [name, text, color, vector] of pushes) {
      plot.arrow(point, vector, { name, color });
      if (prices[k] > 0.3) plot.label(along(point, vector), text, { of: name, bold: true, side: vector[1] > 0 ? "e" : "w" });
    }
  }
  plot.mark(point, { name: "bille", color: "ink", size: 5 });
  plot.label([XLIM[0], 0.25], "zone\npermise", { color: "green", side: "e" });
  plot.label(bowl.center, "minimum libre", { of: "fond" });
  return plot;
}
