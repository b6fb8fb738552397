// La mise en page d’un repère, en pixels : marges, graduations, place des étiquettes.

import { placeLabels, textWidth } from "./scene-labels.js";
import { number } from "./scene.js";

// Ce que pictures.css laisse au moins à un repère : la largeur de deux de front sur un téléphone couché, et sa hauteur.
const NARROWEST = 290;
const SHORTEST = 140;

function automatic(lim, log, most) {
  const [low, high] = (log ? lim.map(Math.log10) : [...lim]).sort((a, b) => a - b);
  const unit = 10 ** Math.floor(Math.log10((high - low) / most));
  const round = [1, 2, 5, 10].map((k) => k * unit).find((step) => (high - low) / step <= most);
  const step = log ? Math.max(1, round) : round;
  const values = [];
  for (let k = Math.ceil(low / step - 1e-6); k <= high / step + 1e-6; k++) {
    values.push(log ? 10 ** (k * step) : k * step);
  }
  return values;
}

function ticks(given, lim, log, length) {
  const values = given ?? automatic(lim, log, Math.max(3, length / 40));
  return values.map((tick) => (Array.isArray(tick) ? tick : [tick, number(tick)]));
}

// Les graduations, les marges et la taille d’un repère large de `frame.width`, marges comprises.
export function measure(frame) {
  const yticks = ticks(frame.yticks, frame.ylim, frame.ylog, (frame.width - 50) * frame.ratio * 1.2);
  const left = Math.round(Math.max(0, ...yticks.map(([, text]) => textWidth(text))) + (frame.ylabel ? 27 : 8));
  const width = frame.width - left - frame.right;
  const xticks = ticks(frame.xticks, frame.xlim, frame.xlog, width);
  const bottom = 6 + (xticks.length ? 16 : 0) + (frame.xlabel ? 20 : 0);
  const margins = [frame.title ? 28 : 10, frame.right, bottom, left];
  return { frame, width, height: Math.round(width * frame.ratio), margins, xticks, yticks };
}

// Le même repère, à la plus petite taille qu’un écran lui donne.
export function smallest(measures) {
  const { frame } = measures;
  const width = measures.width - Math.max(0, frame.width - NARROWEST);
  const height = Math.min(SHORTEST, width * frame.ratio);
  return { ...measures, width: frame.equal ? height / frame.ratio : width, height };
}

export function layOut(plot, measures, drawn = plot.shapes) {
  const { width, height } = measures;
  function pixel(point) {
    const shares = plot.share(point);
    return [shares[0] * width, (1 - shares[1]) * height];
  }
  const shapes = drawn.map((shape) => ({ ...shape, pixels: shape.points.map(pixel) }));
  const chart = { ...measures, pixel, shapes };
  placeLabels(chart);
  return chart;
}
