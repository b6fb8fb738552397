import { Plot } from "../m11/scripts/scene.js";

const EDGE = 2;
const through = (slope) => [-EDGE, EDGE].map((w) => [w, slope * w]);

export function draw(_, { value: { s } }) {
  const fits = Math.abs(s) <= 1;
  const color = fits ? "green" : "purple";
  const plot = new Plot({ xlim: [-EDGE, EDGE], ylim: [-1.9, 1.9], xlabel: "poids w", ylabel: "valeur", ratio: 0.62 });
  plot.area([...through(1), ...through(-1).reverse()], { name: "éventail", color: "green", opacity: 0.1 });
  for (let k = -4; k <= 4; k++) plot.line(through(k / 4), { color: "faint", width: 1 });
  plot.line(
    [-EDGE, 0, EDGE].map((w) => [w, Math.abs(w)]),
    { name: "V", color: "orange", width: 3 },
  );
  plot.label([-1.2, 1.2], "|w|", { of: "V", bold: true });
  plot.line(through(s), { name: "droite", color, width: 2.5 });
  plot.mark([1, s], { color });
  plot.handle([1, s], ([x, y]) => ({ s: y / Math.max(x, 0.2) }), { color });
  return {
    plots: [plot],
    message: fits
      ? "La droite reste sous le V : sa pente est un sous-gradient."
      : "La droite passe au-dessus du V : sa pente n’est pas un sous-gradient.",
  };
}
