// L’idée du cours, sans axes gradués : le losange et le disque sous la même cuvette.

import { Plot, weight } from "../m11/scripts/scene.js";
import { DIAMOND, DISC, touching, verdict } from "./ball.js";

export function draw({ A, t }, { value: { x, y } }) {
  const verdicts = [];
  const plots = [DIAMOND, DISC].map((shape) => {
    const frame = { xlim: [-1.1, 3.3], ylim: [-1.9, 1.7], xticks: [], yticks: [], right: 2, width: 160 };
    const plot = new Plot({ ...frame, title: shape.title, equal: true });
    const point = touching(plot, A, [x, y], t, shape);
    plot.handle([x, y], ([x, y]) => ({ x, y }), { color: "purple" });
    plot.label([0, 1.7], "w₂", { color: "grey", side: "sw" });
    plot.label([1.1, -1.9], `w₂ = ${weight(point[1])}`, { color: shape.color, side: "n", bold: true });
    verdicts.push(verdict([x, y], t, point, shape));
    return plot;
  });
  return { plots, message: `Sous L₁, ${verdicts[0]}. Sous L₂, ${verdicts[1]}.` };
}
