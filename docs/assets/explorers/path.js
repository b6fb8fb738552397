import { Plot, number, weight } from "./draw.js";

const COLORS = ["blue", "orange", "green", "purple"];

export function draw(svg, { names, states, sliders }, { index, move }) {
  const { coefs, losses, f1 } = states[index.choice];
  const xs = sliders.C.map(Math.log10);
  const xticks = [-3, -2, -1, 0, 1].map((power) => [power, number(10 ** power)]);
  const frame = { xlim: [xs[0], xs.at(-1)], ylim: [-2.8, 2.2], xticks, right: 100 };
  const plot = new Plot(svg, { ...frame, xlabel: "C (échelle log)", ylabel: "poids" });
  const here = xs[index.C];
  const current = coefs[index.C];
  plot.line([[here, -9], [here, 9]], "ink", 1, "3 3");
  for (const j of [...names.keys()].reverse()) {
    const color = COLORS[j] ?? "grey";
    plot.line(coefs.map((row, k) => [xs[k], row[j]]), color, COLORS[j] ? 2 : 0.8);
    if (current[j] !== 0) plot.mark([here, current[j]], color, "round", COLORS[j] ? 3.5 : 2);
  }
  const labels = [...COLORS.map((color, j) => [coefs.at(-1)[j], names[j], color]), [0, "les bruits", "grey"]];
  let ceiling = Infinity;
  for (const [end, name, color] of labels.sort(([a], [b]) => b - a)) {
    ceiling = Math.min(end + 0.15, ceiling - 0.34);
    plot.label([xs.at(-1), ceiling], name, color, "start", [7, 0]);
  }
  plot.handle([here, -1], ([x]) => move({ C: 10 ** x }));
  const kept = current.filter((w) => w !== 0).length;
  return {
    message: `${kept} feature${kept > 1 ? "s gardées" : " gardée"} sur ${names.length}.`,
    readout: {
      loss: number(losses[index.C], 4),
      f1: number(f1[index.C], 3),
      ...Object.fromEntries(names.map((name, j) => [name, weight(current[j])])),
    },
  };
}
