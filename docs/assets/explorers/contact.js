// Les deux contacts, côte à côte.

import { Plot, along, number, weight } from "../m11/scripts/scene.js";
import { DIAMOND, DISC, ELASTIC, descent, loss, touching, verdict } from "./ball.js";

export function draw({ A }, { value: { x, y, t }, index }) {
  const [free, plots, verdicts, solutions, losses] = [[x, y], [], [], {}, {}];
  // Le cadre s’élargit quand la boule va en sortir.
  const half = Math.max(1.9, t + 0.1);
  const frame = { xlim: [-half, 2.25 * half], ylim: [-half, half], xlabel: "w₁", ylabel: "w₂", equal: true };
  for (const shape of [DIAMOND, [DISC, ELASTIC][index.other]]) {
    const plot = new Plot({ ...frame, title: shape.title });
    const point = touching(plot, A, free, t, shape);
    plot.handle([x, y], ([x, y]) => ({ x, y }), { color: "purple" });
    const arrow = along([0, 0], descent(A, free, point), 0.22);
    plot.arrow(point, arrow, { name: "descente" });
    plot.label(point, "w*", { of: "contact", bold: true });
    if (Math.hypot(...arrow) > 0.25) plot.label(along(point, arrow), "−∇L", { of: "descente" });
    plot.label(free, "libre", { of: "libre" });

    plots.push(plot);
    verdicts.push(`${shape.name} : ${verdict(free, t, point, shape)}.`);
    solutions[`Solution ${shape.name}`] = `(${point.map(weight).join(" ; ")})`;
    losses[`Perte ${shape.name}`] = number(loss(A, free, point), 3);
  }
  return { plots, message: verdicts.join(" "), readout: { ...solutions, ...losses } };
}
