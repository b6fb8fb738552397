import { Plot, number } from "../m11/scripts/scene.js";

const NAMES = ["w₁", "w₂", "w₃", "w₄", "w₅"];
const XLIM = [-0.6, 4.6];

function frame(title) {
  const plot = new Plot({ xlim: XLIM, ylim: [-3.4, 3.4], xticks: NAMES.map((name, j) => [j, name]), xlabel: "", ylabel: "", title, ratio: 0.7 });
  plot.line(XLIM.map((x) => [x, 0]), { color: "faint", width: 1 });
  return plot;
}

function stems(plot, heights, shift, style) {
  const tops = heights.map((height, j) => [j + shift, height]);
  for (const [x, height] of tops) plot.line([[x, 0], [x, height]], { color: style.color, width: 3 });
  plot.mark(tops, { size: 3.5, ...style });
}

export function draw({ z, l1, l2 }, { value: { lam }, index }) {
  const [lasso, ridge] = [l1[index.lam], l2[index.lam]];
  const weights = frame("Les poids");
  const series = [
    ["sans pénalité", z, { color: "grey", shape: "square" }],
    ["L₁", lasso, { color: "orange", shape: "diamond" }],
    ["L₂", ridge, { color: "blue", shape: "round" }],
  ];
  series.forEach(([name, heights, style], rank) => {
    stems(weights, heights, 0.24 * (rank - 1), { name, ...style });
    const key = [2.5, -1.5 - 0.65 * rank];
    weights.mark(key, { size: 3.5, ...style });
    weights.label([key[0] + 0.1, key[1]], name, { color: style.color, side: "e" });
  });

  const pulls = frame("La traction sous L₁");
  pulls.area([[XLIM[0], -lam], [XLIM[1], -lam], [XLIM[1], lam], [XLIM[0], lam]], { name: "bande", color: "orange", opacity: 0.13 });
  stems(pulls, z.map((target, j) => target - lasso[j]), 0, { name: "traction", color: "ink" });
  pulls.label([XLIM[1], -Math.min(lam, 2.4)], "entre −λ et λ", { color: "orange", side: "sw" });

  const zeros = (heights) => NAMES.filter((_, j) => heights[j] === 0);
  return {
    plots: [weights, pulls],
    message: zeros(lasso).length ? `L₁ annule ${zeros(lasso).join(", ")}.` : "L₁ n’annule encore aucun poids.",
    readout: { "Zéros sous L₁": number(zeros(lasso).length, 0), "Zéros sous L₂": number(zeros(ridge).length, 0) },
  };
}
