// Le point de contact, lu sur le bord de la boule. Un test le confronte à m11.contact_point.

import { along } from "./draw.js";

const times = (A, [x, y]) => A.map(([a, b]) => a * x + b * y);
const dot = (u, v) => u[0] * v[0] + u[1] * v[1];
export const loss = (A, center, w) => dot(along(w, center, -1), times(A, along(w, center, -1)));

// Le point du bord dans une direction : la racine positive de ρ‖w‖₁ + (1 − ρ)/2·‖w‖² = budget.
export function edge(angle, radius, ratio) {
  const unit = [Math.cos(angle), Math.sin(angle)];
  const budget = ratio * radius + ((1 - ratio) / 2) * radius ** 2;
  const slope = ratio * (Math.abs(unit[0]) + Math.abs(unit[1]));
  return along([0, 0], unit, (2 * budget) / (slope + Math.sqrt(slope ** 2 + 2 * (1 - ratio) * budget)));
}

// À une pointe, la pente transverse que la boule sait retenir, par unité de pente le long de l’axe.
const grip = (radius, ratio) => ratio / (ratio + (1 - ratio) * radius);

// Les minima libres qui finissent sur la pointe (sign·radius, 0) forment un cône.
export function cone(A, radius, ratio, sign) {
  const inverse = [[A[1][1], -A[0][1]], [-A[1][0], A[0][0]]];
  const corner = [sign * radius, 0];
  return [corner, ...[1, -1].map((side) => along(corner, times(inverse, [sign, side * grip(radius, ratio)]), 99))];
}

export function contact(A, center, radius, ratio) {
  const direction = Math.atan2(center[1], center[0]);
  if (Math.hypot(...center) <= Math.hypot(...edge(direction, radius, ratio)) + 1e-12) return center;
  for (const corner of [[radius, 0], [-radius, 0], [0, radius], [0, -radius]]) {
    const pull = times(A, along(center, corner, -1));
    const sideways = Math.abs(pull[corner[0] ? 1 : 0]);
    const outward = dot(pull, corner) / radius;
    if (outward > 0 && sideways <= grip(radius, ratio) * outward + 1e-12) return corner;
  }
  // Ailleurs, on parcourt le bord de plus en plus finement autour du meilleur point.
  let best = direction;
  for (let step = Math.PI / 90; step > 1e-9; step /= 45) {
    const angles = Array.from({ length: 181 }, (_, k) => best + (k - 90) * step);
    const losses = angles.map((angle) => loss(A, center, edge(angle, radius, ratio)));
    best = angles[losses.indexOf(Math.min(...losses))];
  }
  return edge(best, radius, ratio);
}
