import { along, number, Plot, pair, range } from "../m11/scripts/scene.js";
import { angle } from "./landscape.js";

const DEGREE = Math.PI / 180;
const dot = ([a, b], [c, d]) => a * c + b * d;
const resized = (vector, length) => along([0, 0], vector, length / Math.hypot(...vector));

export function draw({ cloud, mean, sigma, start }, { value }) {
  const direction = (turn) => [Math.cos(start + turn * DEGREE), Math.sin(start + turn * DEGREE)];
  const image = (w) => sigma.map((row) => dot(row, w));
  const variance = (turn) => dot(direction(turn), image(direction(turn)));
  const [w, here] = [direction(value.turn), variance(value.turn)];

  const features = { xlim: [-6, 15], ylim: [-5, 9.5], xlabel: "première feature", ylabel: "seconde feature" };
  const plane = new Plot({ ...features, title: "Le nuage", equal: true });
  plane.mark(cloud, { name: "nuage", color: "sky", size: 1.3, opacity: 0.45 });
  plane.line([along(mean, w, -15), along(mean, w, 15)], { color: "orange", width: 1, dashes: "3 4" });
  // Les longueurs sont fixes : à l’échelle, Σw disparaîtrait sous w dans la direction de la plus petite variance.
  const arrows = [
    { name: "Σw", vector: resized(image(w), 6.2), color: "ink", width: 1.5 },
    { name: "w", vector: resized(w, 3.6), color: "orange", width: 3 },
  ];
  for (const { name, vector, ...style } of arrows) {
    plane.arrow(mean, vector, { name, ...style });
    plane.label(along(mean, vector), name, { of: name, bold: true });
  }

  const turns = { xlim: [-125, 125], xticks: [-90, 0, 90], xlabel: "rotation de w, en degrés" };
  const plot = new Plot({ ...turns, ylim: [0, 10], ylabel: "variance", title: "Sa variance selon w", ratio: 0.7 });
  const wave = range(-120, 120, 49).map((turn) => [turn, variance(turn)]);
  plot.line(wave, { name: "variance", color: "blue", width: 2.5 });
  plot.mark([value.turn, here], { name: "point", color: "orange" });
  plot.handle([value.turn, here], ([turn]) => ({ turn }), { color: "orange" });

  const gap = angle(w, image(w));
  const verdict = here > variance(value.turn + 90) ? "le maximum" : "le minimum";
  return {
    plots: [plane, plot],
    message:
      gap < 0.5
        ? `Σw est aligné avec w : ce vecteur propre donne ${verdict}.`
        : "Σw n’est pas aligné : tourner w vers lui augmente la variance.",
    readout: { w: pair(w, 2), Variance: number(here, 2), "Angle entre w et Σw": `${number(gap, 0)}°` },
  };
}
