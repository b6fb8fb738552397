// Le décor commun à Lagrange et à KKT : lignes de niveau, droite, point et gradients.

import { Plot, along, circle } from "./draw.js";

export function landscape(svg, data, level, point, gradient) {
  const { center, normal, xlim, ylim, arrowScale } = data;
  const plot = new Plot(svg, { xlim, ylim, xlabel: "x", ylabel: "y" });
  const ring = (radius) => circle().map((unit) => along(center, unit, radius));
  for (const radius of [0.6, 1.2, 2.4, 3]) plot.line(ring(radius), "faint", 1);
  plot.line(plot.across(normal, level), "green", 2.5);
  plot.line(ring(Math.hypot(...along(point, center, -1))), "blue", 1.5);
  plot.mark(center, "grey", "cross");
  plot.label([xlim[0], ylim[1]], "croix\u00a0: minimum libre", "grey", "start", [8, 8]);
  plot.arrow(point, along([0, 0], gradient, arrowScale), "blue", "∇f");
  plot.arrow(point, along([0, 0], normal, arrowScale), "orange", "∇g");
  plot.mark(point, "ink");
  return plot;
}
