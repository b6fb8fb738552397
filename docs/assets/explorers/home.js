// L’idée du cours, sans axes gradués : le losange et le disque sous la même cuvette.

import { Plot, weight } from "../m11/scripts/scene.js";
import { contact, DIAMOND, DISC, touching, verdict } from "./ball.js";

const FRAME = { xlim: [-1.3, 3.3], ylim: [-1.9, 1.9], xticks: [], yticks: [], equal: true, right: 2, width: 160 };

export function draw({ A, t }, { value: { x, y } }) {
  const [free, verdicts] = [[x, y], []];
  const plots = [DIAMOND, DISC].map((shape) => {
    const { point } = contact(A, free, t, shape.ratio);
    // Dans le titre, le relevé ne passe jamais sous la poignée.
    const plot = new Plot({ ...FRAME, title: `${shape.name} : w₂ = ${weight(point[1])}` });
    touching(plot, A, free, t, shape);
    plot.handle(free, ([x, y]) => ({ x, y }), { color: "purple" });
    plot.label([0, 1.9], "w₂", { color: "grey", side: "sw" });
    verdicts.push(verdict(free, t, point, shape));
    return plot;
  });
  return { plots, message: `Sous L₁, ${verdicts[0]}. Sous L₂, ${verdicts[1]}.` };
}
