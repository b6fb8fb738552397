import { number, pair } from "./draw.js";
import { landscape } from "./landscape.js";

export function draw(svg, data, { index, value, move }) {
  const state = data.states[index.level];
  const point = state.points[index.shift];
  const plot = landscape(svg, data, value.level, point, state.gradients[index.shift]);
  plot.label(plot.across(data.normal, value.level)[1], "contrainte", "green", "end", [-20, 6]);
  plot.handle(point, ([x]) => move({ shift: value.shift + x - point[0] }));
  return {
    message:
      value.shift === 0
        ? "Les gradients sont alignés\u00a0: c’est l’optimum."
        : `La droite coupe le cercle\u00a0: f baisse vers la ${value.shift > 0 ? "gauche" : "droite"}.`,
    readout: {
      point: pair(point, 2),
      value: number(state.values[index.shift], 3),
      angle: `${number(state.angles[index.shift], 0)}°`,
      multiplier: number(state.multiplier, 2),
      change: number(state.change, 3),
      predicted: number(state.predicted, 3),
    },
  };
}
