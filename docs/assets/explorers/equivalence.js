// Le même point, trouvé deux fois : sous une pénalité, puis dans la boule qui a sa norme pour rayon.

import { along, circle, number, Plot, pair } from "../m11/scripts/scene.js";
import { axes, bisect, DIAMOND, loss, penalized, penalty, touching } from "./ball.js";

const FRAME = { xlim: [-2.55, 2.95], ylim: [-2.55, 2.55], xticks: [], yticks: [], equal: true, right: 2, width: 160 };

// La ligne où une fonction convexe dépasse de `rise` son minimum `lowest` : une dichotomie dans chaque direction.
function contour(total, lowest, rise) {
  const level = total(lowest) + rise;
  return circle(60).map((unit) => {
    const { low } = bisect((distance) => total(along(lowest, unit, distance)) < level, 4, 1e-4);
    return along(lowest, unit, low);
  });
}

function describe(price, t) {
  if (price === 0) return "Sans pénalité, toute boule plus grande donne aussi le minimum libre.";
  if (t === 0) return "La boule est réduite à un point : augmenter λ ne change plus rien.";
  return "La boule retient les poids là où la pénalité les arrêtait.";
}

export function draw({ A, free }, { value: { lam } }) {
  const minimum = penalized(A, free, lam, DIAMOND.ratio);
  const t = penalty(minimum, DIAMOND.ratio);
  const total = (w) => loss(A, free, w) + lam * penalty(w, DIAMOND.ratio);

  const paying = new Plot({ ...FRAME, title: `Pénalité λ = ${number(lam, 1)}` });
  const contours = [0.4, 1.4, 3, 5].map((rise) => contour(total, minimum, rise));
  for (const points of contours) paying.area(points, { color: "green", opacity: 0.08 });
  axes(paying);
  paying.line(contours[1], { name: "niveau", color: "green", width: 1 });
  paying.mark(free, { name: "libre", color: "purple", shape: "cross" });
  paying.mark(minimum, { name: "minimum", color: "orange", size: 4.5 });

  const fenced = new Plot({ ...FRAME, title: `Boule t = ${number(t, 2)}` });
  const contact = touching(fenced, A, free, t, DIAMOND);

  for (const plot of [paying, fenced]) {
    plot.label([2.95, -0.1], "w₁", { color: "grey", side: "sw" });
    plot.label([0, 2.5], "w₂", { color: "grey", side: "sw" });
  }
  return {
    plots: [paying, fenced],
    message: describe(lam, t),
    readout: { "Avec la pénalité": pair(minimum, 2), "Dans la boule": pair(contact, 2) },
  };
}
