// La boule L₁ de trois poids, vue en projection orthogonale, et son point le plus proche du minimum libre.

import { circle, number, Plot, pair } from "../m11/scripts/scene.js";
import { bisect } from "./ball.js";

const DEGREE = Math.PI / 180;
const OPENING = -22 * DEGREE; // l’azimut du regard, compté depuis l’axe w₁
const ELEVATION = 22 * DEGREE;
const TURNTABLE = 1.9; // le rayon du plateau, dans le plan w₃ = 0
const GRIP = -70 * DEGREE; // l’azimut de la poignée sur ce plateau, à l’écart du minimum libre
const NAMES = ["w₁", "w₂", "w₃"];
const AXES = NAMES.map((_, j) => NAMES.map((_, k) => (k === j ? 1 : 0)));
// Une face, une arête ou un sommet se désigne par le signe qu’y prend chaque poids ; pour une face, c’est sa normale.
const SIGNS = [1, 0, -1];
const PARTS = SIGNS.flatMap((a) => SIGNS.flatMap((b) => SIGNS.map((c) => [a, b, c])));
const withZeros = (count) => PARTS.filter((signs) => signs.filter((sign) => sign === 0).length === count);
const [FACES, EDGES] = [withZeros(0), withZeros(1)];

const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
const scaled = (u, factor) => u.map((part) => part * factor);
const corners = (signs, t) => AXES.map((axis, j) => scaled(axis, signs[j] * t)).filter((_, j) => signs[j] !== 0);

// Le point le plus proche d’un point extérieur aux poids positifs : chaque poids baisse d’autant, sans passer zéro.
function nearest(free, t) {
  const lowered = (cut) => free.map((w) => Math.max(0, w - cut));
  const { high } = bisect((cut) => dot(lowered(cut), [1, 1, 1]) > t, Math.max(...free), 1e-12);
  return lowered(high).map((w) => Math.round(w * 1e9) / 1e9);
}

function camera(azimuth) {
  const [cos, sin] = [Math.cos(azimuth), Math.sin(azimuth)];
  const right = [-sin, cos, 0];
  const up = [-cos * Math.sin(ELEVATION), -sin * Math.sin(ELEVATION), Math.cos(ELEVATION)];
  const eye = [cos * Math.cos(ELEVATION), sin * Math.cos(ELEVATION), Math.sin(ELEVATION)];
  const contains = (face, signs) => signs.every((sign, j) => sign === 0 || sign === face[j]);
  return {
    screen: (w) => [dot(w, right), dot(w, up)],
    // Un sommet ou une arête se voit si l’une de ses faces est tournée vers l’œil.
    sees: (signs) => FACES.some((face) => contains(face, signs) && dot(face, eye) > 0),
    // De −1 à 1 : la lumière vient d’en haut, à droite.
    light: (face) => (0.6 * dot(face, right) + 0.8 * dot(face, up)) / Math.sqrt(3),
  };
}

function solid(plot, { screen, sees, light }, t) {
  for (const face of FACES.filter(sees)) {
    plot.area(corners(face, t).map(screen), { color: "orange", opacity: 0.3 - 0.22 * light(face) });
  }
  for (const edge of EDGES) {
    const style = sees(edge)
      ? { name: "arêtes vues", width: 1.5 }
      : { name: "arêtes cachées", width: 0.8, dashes: "3 4" };
    plot.line(corners(edge, t).map(screen), { color: "orange", ...style });
  }
  AXES.forEach((axis, j) => {
    const ends = [t, TURNTABLE].map((length) => screen(scaled(axis, length)));
    plot.line(ends, { name: NAMES[j], color: "grey", width: 1, dashes: sees(axis) ? "" : "3 4" });
    plot.label(ends[1], NAMES[j], { of: NAMES[j] });
  });
}

// Le sommet, l’arête ou la face où tombe le contact.
function highlight(plot, { screen, sees }, signs, t) {
  const points = corners(signs, t).map(screen);
  const style = { color: "blue", width: 3, dashes: sees(signs) ? "" : "3 4" };
  if (points.length === 1) plot.mark(points, { color: "blue", size: 8, opacity: 0.3 });
  if (points.length === 2) plot.line(points, style);
  if (points.length === 3) {
    plot.area(points, { color: "blue", opacity: sees(signs) ? 0.3 : 0.1 });
    plot.line([...points, points[0]], { ...style, width: 2 });
  }
}

function turntable(plot, { screen }, turn) {
  const rim = (cos, sin) => screen([TURNTABLE * cos, TURNTABLE * sin, 0]);
  plot.line(
    circle(48).map((unit) => rim(...unit)),
    { color: "faint", width: 1 },
  );
  const bearing = ([x, y]) => Math.atan2(x, -y / Math.sin(ELEVATION)) / DEGREE;
  const grip = rim(Math.cos(GRIP), Math.sin(GRIP));
  const turned = (point) => ((turn + bearing(point) - bearing(grip) + 900) % 360) - 180;
  plot.handle(grip, (point) => ({ turn: turned(point) }), { color: "grey" });
}

function describe(solution) {
  const zeros = NAMES.filter((_, j) => solution[j] === 0);
  if (zeros.length === 2) return `Sur un sommet : ${zeros.join(" et ")} sont nuls.`;
  if (zeros.length === 1) return `Sur une arête : seul ${zeros[0]} est nul.`;
  return "Sur une face : aucun poids n’est nul.";
}

export function draw({ x, t }, { value: { turn, y, z } }) {
  const free = [x, y, z];
  const solution = nearest(free, t);
  const signs = solution.map(Math.sign);
  const view = camera(OPENING - turn * DEGREE);
  const [cross, contact, foot] = [free, solution, [x, y, 0]].map(view.screen);

  const plot = new Plot({ xlim: [-2.15, 2.15], ylim: [-1.05, 1.9], xticks: [], yticks: [], equal: true });
  turntable(plot, view, turn);
  solid(plot, view, t);
  highlight(plot, view, signs, t);
  // L’aplomb du minimum libre sur le plateau donne sa hauteur, w₃.
  plot.line([foot, cross], { color: "purple", width: 1, dashes: "1 2" });
  plot.mark(foot, { color: "purple", size: 1, opacity: 0.6 });
  plot.line([cross, contact], { color: "purple", width: 1.5, dashes: view.sees(signs) ? "" : "3 4" });
  plot.mark(cross, { name: "libre", color: "purple", shape: "cross" });
  plot.mark(contact, { name: "contact", color: "blue", size: 4.5, hollow: !view.sees(signs) });
  plot.label(cross, "libre", { of: "libre" });
  plot.label(contact, "w*", { of: "contact", bold: true });

  const weights = solution.map((w) => (w === 0 ? "0" : number(w, 2)));
  return {
    plots: [plot],
    message: describe(solution),
    readout: { "Minimum libre": pair(free, 1), Solution: `(${weights.join(" ; ")})` },
  };
}
