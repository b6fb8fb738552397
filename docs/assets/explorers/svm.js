import { Plot, number } from "./draw.js";

export function draw(svg, { X, y, xlim, ylim, states }, { index }) {
  const { w, b, kinds, width } = states[index.C];
  const plot = new Plot(svg, { xlim, ylim, xlabel: "x₁", ylabel: "x₂" });
  const [low, middle, high] = [-1, 0, 1].map((level) => plot.across(w, level - b));
  plot.area([...low, high[1], high[0]], "grey", 0.13);
  plot.line(low, "grey", 1, "4 3");
  plot.line(high, "grey", 1, "4 3");
  plot.line(middle, "ink");
  X.forEach((point, i) => {
    plot.mark(point, y[i] > 0 ? "orange" : "blue", y[i] > 0 ? "triangle" : "round", 2.6);
    if (kinds[i]) plot.mark(point, "ink", kinds[i] === 1 ? "round" : "square", 6.5, true);
  });
  const counts = [0, 1, 2].map((kind) => kinds.filter((one) => one === kind).length);
  return {
    message: `${counts[1] + counts[2]} vecteurs de support sur ${X.length} exemples.`,
    readout: { width: number(width, 2), kind0: counts[0], kind1: counts[1], kind2: counts[2] },
  };
}
