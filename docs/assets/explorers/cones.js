// Les minima libres qui finissent sur une pointe, et la part qu’ils occupent sur un cercle.

import { Plot, along, circle, number, range } from "../m11/scripts/scene.js";
import { DIAMOND, ball, dot } from "./ball.js";

// L’angle du point où un bord du cône, parti de sa pointe, traverse le cercle.
function crossing(corner, far, distance) {
  const edge = along(far, corner, -1);
  const [a, b, c] = [dot(edge, edge), dot(edge, corner), dot(corner, corner) - distance ** 2];
  const point = along(corner, edge, (Math.sqrt(b * b - a * c) - b) / a);
  return Math.atan2(dot([-corner[1], corner[0]], point), dot(corner, point)) + Math.atan2(corner[1], corner[0]);
}

const arcs = (cones, distance) => cones.map(([corner, ...ends]) => ends.map((far) => crossing(corner, far, distance)));
const percent = (cones, distance) =>
  arcs(cones, distance).reduce((sum, [a, b]) => sum + (50 * Math.abs(b - a)) / Math.PI, 0);

export function draw({ cones, free, t, near }) {
  const distance = Math.hypot(...free);
  const map = new Plot({
    xlim: [-4.4, 4.4],
    ylim: [-3.6, 3.6],
    xlabel: "w₁",
    ylabel: "w₂",
    title: "Où est le minimum libre ?",
    equal: true,
  });
  for (const cone of cones) map.area(cone, { name: "cônes", color: "orange", opacity: 0.2 });
  ball(map, t, DIAMOND);
  map.line(
    circle().map((unit) => along([0, 0], unit, distance)),
    { name: "cercle", color: "grey", width: 1, dashes: "2 3" },
  );
  for (const ends of arcs(cones, distance)) {
    map.line(
      range(...ends, 16).map((angle) => [distance * Math.cos(angle), distance * Math.sin(angle)]),
      { name: "arcs", width: 2.5 },
    );
  }
  map.mark(free, { name: "libre", color: "purple" });
  map.label([0, 3.1], "pointe", { of: "cônes", side: "center", bold: true });
  map.label([3.6, 2.6], "côté", { color: "grey", side: "center" });

  const frame = {
    xlim: [t, 3.6],
    ylim: [0, 100],
    xlabel: "distance à l’origine",
    ylabel: "directions (%)",
    ratio: 0.8,
  };
  const chart = new Plot({ ...frame, title: "La part des pointes" });
  chart.line(chart.across([0, 1], 50), { color: "faint", width: 1 });
  chart.curve((x) => percent(cones, x), { name: "part", color: "orange" }, 27);
  const marked = [
    { name: "ici", x: distance, color: "purple" },
    { name: "plus près", x: near, color: "ink" },
  ];
  for (const { name, x, color } of marked) {
    const point = [x, percent(cones, x)];
    chart.mark(point, { name, color });
    chart.label(point, `${number(point[1], 0)} %`, { of: name });
  }
  return { plots: [map, chart] };
}
