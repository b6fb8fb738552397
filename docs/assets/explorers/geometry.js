import { cone, contact, edge, loss } from "./contact.js";
import { Plot, along, circle, number, weight } from "./draw.js";

function describe(point, center) {
  if (point === center) return "Le minimum libre est dans la boule\u00a0: contrainte inactive.";
  if (point[1] === 0) return "Contact sur l’axe\u00a0: w₂ vaut exactement 0.";
  if (point[0] === 0) return "Contact sur l’axe\u00a0: w₁ vaut exactement 0.";
  return "Contact hors des axes\u00a0: aucun poids n’est nul.";
}

export function draw(svg, { A, unitEllipse, ratios }, { index, value, move }) {
  const center = [value.x, value.y];
  const ratio = ratios[index.choice];
  const color = ["orange", "blue", "green"][index.choice];
  const point = contact(A, center, value.radius, ratio);
  const level = loss(A, center, point);

  const plot = new Plot(svg, { xlim: [-2.7, 4.5], ylim: [-2.8, 2.8], xlabel: "w₁", ylabel: "w₂" });
  plot.line([[-9, 0], [9, 0]], "faint", 1);
  plot.line([[0, -9], [0, 9]], "faint", 1);
  for (const sign of [1, -1]) {
    const region = cone(A, value.radius, ratio, sign);
    plot.area(region, "grey", 0.16);
    plot.line([region[1], region[0], region[2]], "grey", 1, "2 3");
  }
  plot.label([4.4, 2.75], ratio ? "en gris\u00a0: w₂ = 0" : "en pointillés\u00a0: w₂ = 0", "ink", "end");
  const ball = circle().map(([x, y]) => edge(Math.atan2(y, x), value.radius, ratio));
  plot.area(ball, color);
  plot.line(ball, color);
  const ellipse = circle().map(([x, y]) => along(along([0, 0], unitEllipse[0], x), unitEllipse[1], y));
  plot.line(ellipse.map((unit) => along(center, unit, Math.sqrt(level))), "ink", 1.4);
  plot.mark(point, color, "round", 4.5);
  plot.label(point, "w*", color, "start", [9, 0]);
  plot.mark(center, "ink", "cross");
  plot.mark(center, "ink", "round", 10, true);
  plot.handle(center, ([x, y]) => move({ x, y }));
  return {
    message: describe(point, center),
    readout: { w1: weight(point[0]), w2: weight(point[1]), loss: number(level, 4) },
  };
}
