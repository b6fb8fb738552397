import { Plot, weight } from "./draw.js";

export function draw(svg, { names, z, l1, l2 }, { index, value }) {
  const [lasso, ridge] = [l1[index.penalty], l2[index.penalty]];
  const xticks = names.map((name, j) => [j, name]);
  const plot = new Plot(svg, { xlim: [-0.6, 4.6], ylim: [-2.4, 3.4], xticks, xlabel: "", ylabel: "poids" });
  const band = value.penalty;
  plot.area([[-1, -band], [5, -band], [5, band], [-1, band]], "orange", 0.1);
  plot.line([[-1, 0], [5, 0]], "faint", 1);
  const series = [
    ["sans pénalité", z, "grey", "square"],
    ["L₁", lasso, "orange", "diamond"],
    ["L₂", ridge, "blue", "round"],
  ];
  series.forEach(([name, weights, color, shape], rank) => {
    weights.forEach((w, j) => {
      const x = j + 0.24 * (rank - 1);
      plot.line([[x, 0], [x, w]], color, 3);
      plot.mark([x, w], color, shape, 3.5);
    });
    plot.mark([2.75, 3.05 - 0.5 * rank], color, shape, 3.5);
    plot.label([2.95, 3.05 - 0.5 * rank], name);
  });
  plot.label([4.5, -2.05], "bande\u00a0: |z| ≤ λ", "ink", "end");
  const zeros = (weights) => weights.filter((w) => w === 0).length;
  return {
    message: `Poids nuls\u00a0: ${zeros(lasso)} sous L₁, ${zeros(ridge)} sous L₂.`,
    readout: Object.fromEntries(names.map((_, j) => [`w${j}`, `${weight(lasso[j])}\u202f; ${weight(ridge[j])}`])),
  };
}
