import { Plot, number } from "../m11/scripts/scene.js";

/** `draws` et `means` ont une ligne par secousse ; la première, sans secousse, est le poids calme. */
function panel(title, steps, { draws, means }, rank) {
  const last = steps.at(-1);
  const frame = { xlim: [0, last], ylim: [-0.2, 1.2], xticks: [0, last / 2, last], yticks: [0, 0.5, 1] };
  const plot = new Plot({ ...frame, title, xlabel: "pas", ylabel: "poids", right: 16 });
  const curve = (weights) => steps.map((step, k) => [step, weights[k]]);
  const [calm, shaken] = [curve(means[0]), draws[rank].map(curve)];
  for (const [k, line] of shaken.entries()) plot.line(line, { name: `agité ${k + 1}`, color: "orange", width: 1 });
  plot.line(calm, { name: "calme", color: "blue", width: 3 });
  plot.line(curve(means[rank]), { name: "moyenne", color: "orange", dashes: "5 5" });
  plot.label(calm[Math.floor(steps.length / 8)], "calme", { of: "calme" });
  plot.label(shaken[0][Math.floor(0.7 * steps.length)], "agité", { of: "agité 1", side: "n" });
  return plot;
}

export function draw({ steps, runs }, { index }) {
  const rules = Object.entries(runs);
  const ends = rules.map(([title, { means }]) => `${number(means[index.jolt].at(-1), 2)} sous ${title}`);
  return {
    plots: rules.map(([title, run]) => panel(title, steps, run, index.jolt)),
    message: `En moyenne, le poids agité finit à ${ends.join(", et à ")}.`,
  };
}
