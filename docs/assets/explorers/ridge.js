// Ridge raccourcit chaque composante du minimum libre, sur les axes de la PCA, selon sa variance.

import { along, number, Plot, range } from "../m11/scripts/scene.js";
import { ball, contact, DISC, dot, levelSet } from "./ball.js";

const ORIGIN = [0, 0];

function components({ A, free, t, strong, weak }, point) {
  const frame = { xlim: [-1.85, 3.55], ylim: [-1.85, 1.85], xlabel: "w₁", ylabel: "w₂", equal: true };
  const plot = new Plot({ ...frame, title: "Les deux composantes" });
  ball(plot, t, DISC);
  plot.line(levelSet(A, free, point), { name: "ellipse", color: "purple", width: 1 });
  const part = (w, axis) => along(ORIGIN, axis, dot(w, axis));
  const [freeBend, bend] = [part(free, strong), part(point, strong)];
  plot.line([ORIGIN, freeBend], { name: "axe fort libre", color: "green", width: 1, dashes: "3 3" });
  plot.line([freeBend, free], { name: "axe faible libre", color: "gold", width: 1, dashes: "3 3" });
  plot.mark(free, { name: "libre", color: "purple", shape: "cross" });
  plot.mark(point, { name: "contact", color: "blue", size: 3 });
  plot.arrow(ORIGIN, bend, { name: "axe fort", color: "green" });
  plot.arrow(bend, part(point, weak), { name: "axe faible", color: "gold" });
  plot.label(along(ORIGIN, bend, 0.6), "axe fort", { of: "axe fort", side: "nw" });
  const halfway = along(freeBend, part(free, weak), 0.42);
  plot.label(along(halfway, strong, 0.25), "axe faible", { of: "axe faible libre", side: "ne" });
  plot.label(free, "libre", { of: "libre" });
  plot.label(point, "w*", { of: "contact", bold: true, side: "sw" });
  return plot;
}

function secondWeight({ A, free, t }, point) {
  const widest = Math.hypot(...free);
  const frame = { xlim: [0, 2.9], ylim: [0, 0.42], xlabel: "rayon t", ylabel: "w₂", ratio: 0.7 };
  const plot = new Plot({ ...frame, title: "Le second poids" });
  const curve = range(0.1, widest, 30).map((radius) => [radius, contact(A, free, radius, DISC.ratio).point[1]]);
  plot.line(plot.across([0, 1], free[1]), { color: "purple", width: 1, dashes: "3 3" });
  plot.line([ORIGIN, ...curve], { name: "trajet", color: "blue", width: 2.5 });
  plot.mark([widest, free[1]], { name: "libre", color: "purple", shape: "cross" });
  plot.mark([t, point[1]], { name: "solution", color: "blue" });
  plot.label([widest, free[1]], `libre : ${number(free[1], 2)}`, { of: "libre", side: "s" });
  plot.label([t, point[1]], number(point[1], 3), { of: "solution", side: "n", bold: true });
  return plot;
}

export function draw(data) {
  const { point } = contact(data.A, data.free, data.t, DISC.ratio);
  return { plots: [components(data, point), secondWeight(data, point)] };
}
