// Le rayon selon λ, et la meilleure perte selon le rayon.

import { Plot } from "../m11/scripts/scene.js";

const WIDEST = 8;
const GUIDE = { color: "faint", width: 1 };

function radiusByPrice({ penalties, radii, marked }) {
  const frame = { xlim: [-0.2, 3.7], ylim: [-0.4, WIDEST], xlabel: "pénalité λ", ylabel: "rayon t" };
  const plot = new Plot({ ...frame, title: "À chaque λ, un rayon" });
  const curve = penalties.map((penalty, k) => [penalty, radii[k]]);
  const [price, radius] = curve[marked];
  plot.line([curve[0], [0, WIDEST]], { color: "orange", dashes: "2 4" });
  plot.line(curve, { name: "rayon", color: "orange", width: 2.5 });
  plot.line([[price, -0.4], curve[marked], [-0.2, radius]], GUIDE);
  plot.mark(curve[marked], { name: "point" });
  plot.label([0.05, 7.2], "contrainte inactive", { color: "orange", side: "e" });
  return plot;
}

function lossByRadius({ penalties, radii, losses, marked }) {
  const frame = { xlim: [-0.4, WIDEST], ylim: [0, 8], xlabel: "rayon t", ylabel: "meilleure perte" };
  const plot = new Plot({ ...frame, title: "À chaque rayon, un prix" });
  const curve = radii.map((t, k) => [t, losses[k]]);
  const [radius, loss] = curve[marked];
  const tangent = (t) => [t, loss - penalties[marked] * (t - radius)];
  plot.line([[radius, 0], curve[marked]], GUIDE);
  plot.line([[WIDEST, losses[0]], ...curve], { name: "perte", color: "blue", width: 2.5 });
  plot.line([-0.4, WIDEST].map(tangent), { name: "tangente", color: "orange", dashes: "5 4" });
  plot.mark(curve[marked], { name: "point" });
  plot.label(tangent(2.3), "pente −λ", { of: "tangente", side: "sw" });
  return plot;
}

export const draw = (data) => ({ plots: [radiusByPrice(data), lossByRadius(data)] });
