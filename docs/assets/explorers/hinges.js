import { Plot, range } from "../m11/scripts/scene.js";

const hinge = (score) => Math.max(0, 1 - score);
const LOSSES = {
  "Charnière au carré": (score) => hinge(score) ** 2,
  "Valeur absolue": (score) => Math.abs(1 - score),
};
const XLIM = [-1.2, 3.8];
const [COLUMN, STOREY] = [0.15, 0.2];

/** Empile sur la courbe les exemples de scores voisins. Seuls ceux du bord sont dans la colonne du score 1. */
function piled(scores, loss) {
  const counts = new Map();
  return scores.map((score) => {
    const column = Math.sign(score - 1) * Math.ceil(Math.abs(score - 1) / COLUMN - 1e-4);
    const below = counts.get(column) ?? 0;
    counts.set(column, below + 1);
    const x = 1 + column * COLUMN;
    return [x, loss(x) + below * STOREY];
  });
}

export function draw({ fits }) {
  const plots = Object.entries(fits).map(([title, { scores, prices }]) => {
    const frame = { xlim: XLIM, ylim: [-0.2, 3.8], xticks: [-1, 0, 1, 2, 3], yticks: [0, 1, 2, 3], ratio: 0.58 };
    const plot = new Plot({ ...frame, xlabel: "score γ", ylabel: "perte", title });
    const curve = (loss) => range(...XLIM, 26).map((score) => [score, loss(score)]);
    const points = piled(scores, LOSSES[title]);
    const free = points.filter((_, i) => prices[i] === 0);
    const supports = points.filter((_, i) => prices[i] !== 0);
    plot.line(curve(hinge), { name: "charnière", color: "grey", width: 1, dashes: "4 3" });
    plot.line(curve(LOSSES[title]), { name: "perte", color: "grey" });
    plot.mark(supports, { name: "supports", color: "ink", size: 2.5 });
    plot.mark(free, { name: "prix nuls", color: "green", size: 2.5, hollow: true });
    plot.label([0.5, 3.5], `● ${supports.length} vecteurs de support`, { side: "e" });
    plot.label([0.5, 3], free.length ? `○ ${free.length} prix nuls` : "○ aucun prix nul", {
      color: "green",
      side: "e",
    });
    return plot;
  });
  return { plots };
}
