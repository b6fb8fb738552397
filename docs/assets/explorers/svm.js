import { Plot, along, number } from "../m11/scripts/scene.js";

const CLASSES = [
  { sign: -1, name: "ronds", color: "blue", shape: "round" },
  { sign: 1, name: "triangles", color: "orange", shape: "triangle" },
];
const [OUTSIDE, ON_MARGIN, INSIDE] = [0, 1, 2];

/** Marque chaque exemple selon sa classe, pâlit ceux que désigne `pale`, et entoure ceux du bord. */
function examples(plot, points, y, kinds, { pale = (i) => kinds[i] === OUTSIDE, look } = {}) {
  for (const { sign, name, ...style } of CLASSES) {
    const faded = points.filter((_, i) => y[i] === sign && pale(i));
    const bright = points.filter((_, i) => y[i] === sign && !pale(i));
    plot.mark(faded, { ...style, name: `${name} pâles`, size: 2.5, opacity: 0.45, ...look });
    plot.mark(bright, { ...style, name, size: 3, ...look });
  }
  const onEdge = points.filter((_, i) => kinds[i] === ON_MARGIN);
  plot.mark(onEdge, { name: "cercles", color: "ink", size: 7, hollow: true });
}

function road({ w, b }, title) {
  const frame = { xlim: [-3.8, 3.4], ylim: [-2.5, 2.1], xlabel: "feature 1", ylabel: "feature 2", equal: true };
  const plot = new Plot({ ...frame, title });
  const [low, middle, high] = [-1, 0, 1].map((level) => plot.across(w, level - b));
  plot.area([...low, high[1], high[0]], { name: "marge", color: "grey", opacity: 0.13 });
  plot.line(low, { name: "−1", color: "blue", width: 1, dashes: "4 3" });
  plot.line(high, { name: "+1", color: "orange", width: 1, dashes: "4 3" });
  plot.line(middle, { name: "frontière", color: "ink" });
  return plot;
}

/** La marge dure : la route, le niveau de ses bords et sa largeur. */
function hard(X, y, state) {
  const { w, b, width, kinds } = state;
  const plot = road(state);
  examples(plot, X, y, kinds, { pale: () => false });
  const at = (level, height) => [(level - b - w[1] * height) / w[0], height];
  const start = at(-1, 1.2);
  const crossing = w.map((part) => (part * width) / Math.hypot(...w));
  plot.arrow(start, crossing, { name: "largeur", color: "green" });
  plot.label(along(start, crossing, 1), "2/‖w‖", { of: "largeur" });
  plot.label(at(-1, 1.9), "−1", { of: "−1", side: "sw" });
  plot.label(at(1, -1.9), "+1", { of: "+1", side: "ne" });
  return { plots: [plot] };
}

/** La complémentarité : chaque exemple, placé selon son score et son prix, tombe sur une marche. */
function step(y, { scores, prices, kinds }, C) {
  const plot = new Plot({
    xlim: [-1.7, 5.4],
    ylim: [-0.12, 1.28],
    xlabel: "score γ",
    ylabel: "prix α",
    xticks: [-1, 0, 1, 3, 5],
    yticks: [
      [0, "0"],
      [1, "C"],
    ],
    ratio: 0.64,
    title: "Leurs prix",
  });
  plot.area(
    [
      [-3, -1],
      [1, -1],
      [1, 2],
      [-3, 2],
    ],
    { color: "grey", opacity: 0.13 },
  );
  plot.line(
    [
      [-3, 1],
      [1, 1],
      [1, 0],
      [6, 0],
    ],
    { name: "marche", color: "grey", width: 1 },
  );
  examples(
    plot,
    scores.map((score, i) => [score, prices[i] / C]),
    y,
    kinds,
    // Des marques pleines se fondraient en une barre, là où les scores se serrent.
    { look: { shape: "cross", size: 4.5 } },
  );
  const count = (kind) => kinds.filter((one) => one === kind).length;
  plot.label([-0.3, 1.07], `${count(INSIDE)} au plafond`, { side: "n" });
  plot.label([1.3, 0.6], `${count(ON_MARGIN)} sur le bord`, { side: "e" });
  plot.label([3.4, 0.05], `${count(OUTSIDE)} de prix nul`, { side: "n" });
  return plot;
}

export function draw({ X, y, states }, { value, index }) {
  if (!value.C) return hard(X, y, states[0]);
  const state = states[index.C];
  const plane = road(state, "Les exemples");
  examples(plane, X, y, state.kinds);
  const supports = state.kinds.filter((kind) => kind !== OUTSIDE).length;
  return {
    plots: [plane, step(y, state, value.C)],
    message: `${supports} vecteurs de support sur ${X.length}.`,
    readout: { Largeur: number(state.width, 2) },
  };
}
