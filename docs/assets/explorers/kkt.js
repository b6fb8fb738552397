import { number, pair } from "./draw.js";
import { landscape } from "./landscape.js";

function describe({ multiplier, slack }) {
  if (multiplier > 0) return "Contrainte active\u00a0: l’optimum est sur le bord, et μ > 0.";
  if (slack > 0) return "Contrainte inactive\u00a0: il reste du jeu, et μ = 0.";
  return "Cas limite\u00a0: le bord touche le minimum libre, et μ = 0.";
}

export function draw(svg, data, { index, value }) {
  const state = data.states[index.bound];
  const plot = landscape(svg, data, value.bound, state.point, state.gradient);
  const [left, right] = data.xlim;
  plot.area([...plot.across(data.normal, value.bound), [right, -9], [left, -9]], "green", 0.12);
  plot.label([left, data.ylim[0]], "zone permise", "green", "start", [8, -10]);
  return {
    message: describe(state),
    readout: {
      point: pair(state.point, 2),
      value: number(state.value, 3),
      multiplier: number(state.multiplier, 2),
      slack: number(state.slack, 2),
    },
  };
}
