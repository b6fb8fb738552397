import { Plot, along, circle } from "../m11/scripts/scene.js";

const ADAMW = { name: "AdamW", color: "green", shape: "square" };
const RIDGE = { name: "Adam + L₂", color: "blue", shape: "round" };

function plane(free, wall, trail, ridge) {
  const frame = { xlim: [-4, 8], ylim: [-3.8, 4.2], xlabel: "θ₁", ylabel: "θ₂", equal: true };
  const plot = new Plot({ ...frame, title: "La boîte" });
  const end = trail.at(-1);
  const corners = [
    [wall, wall],
    [-wall, wall],
    [-wall, -wall],
    [wall, -wall],
    [wall, wall],
  ];
  const gap = Math.hypot(free[0] - end[0], free[1] - end[1]);
  const level = (radius) => circle().map((unit) => along(free, unit, radius));
  plot.area(corners, { name: "boîte", color: "green", opacity: 0.1 });
  plot.line(corners, { name: "paroi", color: "green", width: 1 });
  plot.line(level(gap), { name: "niveau", color: "grey", width: 1 });
  plot.line(trail, { name: "trajet", color: "green", dashes: "2 3" });
  plot.mark(free, { name: "z", color: "ink", shape: "cross" });
  plot.mark(ridge, RIDGE);
  plot.mark(end, ADAMW);
  plot.label(free, "libre", { of: "z", side: "n" });
  plot.label(ridge, "ridge", { of: RIDGE.name, side: "se" });
  plot.label(end, ADAMW.name, { of: ADAMW.name, side: "nw" });
  return plot;
}

/** Le poids final selon le poids libre : les traits sont la théorie, les points les deux entraînements. */
function response(free, lam, end, ridge) {
  const frame = { xlim: [0, 8], ylim: [0, 8], xlabel: "poids libre z", ylabel: "poids final", ratio: 0.68 };
  const plot = new Plot({ ...frame, title: "Plafonner ou diviser" });
  const wall = 1 / lam;
  plot.line(
    [
      [0, 0],
      [8, 8],
    ],
    { color: "faint", width: 1 },
  );
  plot.line(
    [
      [0, 0],
      [8, 8 / (1 + lam)],
    ],
    { name: "division", color: RIDGE.color },
  );
  plot.line(
    [
      [0, 0],
      [wall, wall],
      [8, wall],
    ],
    { name: "plafond", color: ADAMW.color },
  );
  plot.mark(
    free.map((z, j) => [z, ridge[j]]),
    RIDGE,
  );
  plot.mark(
    free.map((z, j) => [z, end[j]]),
    ADAMW,
  );
  plot.label([7.4, wall], "1/λ", { of: "plafond", side: "s" });
  plot.label([6.2, 6.2 / (1 + lam)], "z/(1 + λ)", { of: "division", side: "se" });
  return plot;
}

export function draw({ free, trail, ridge, lam }) {
  return { plots: [plane(free, 1 / lam, trail, ridge), response(free, lam, trail.at(-1), ridge)] };
}
