// Le chemin, le C choisi et les features gardées, pour le fichier du lecteur.

import { element } from "../m11/scripts/dom.js";
import { layOut, measure } from "../m11/scripts/scene-layout.js";
import { markup } from "../m11/scripts/scene-svg.js";
import { Plot, number, weight } from "../m11/scripts/scene.js";

const COLORS = ["blue", "orange", "green", "purple", "gold", "sky"];
const count = (n, word) => `${number(n)} ${word}${n > 1 ? "s" : ""}`;

// Les courbes portent leur rang dans le tableau : aucun texte du fichier n’entre dans le dessin.
function drawing({ Cs, paths, names, selected, C }, width) {
  const extreme = (pick) => paths.reduce((far, path) => pick(far, ...path), 0);
  const [low, high] = [extreme(Math.min), extreme(Math.max)];
  const room = 0.08 * (high - low) || 1;
  const ylim = [low - room, high + room];
  const plot = new Plot({
    xlim: [Cs[0], Cs.at(-1)],
    ylim,
    xlog: true,
    xlabel: "C (échelle log)",
    ylabel: "poids",
    right: 24,
    width,
  });
  const curve = (path) => path.map((value, k) => [Cs[k], value]);
  const leading = selected.slice(0, COLORS.length).map(([name]) => paths[names.indexOf(name)]);
  plot.line(
    [
      [Cs[0], 0],
      [Cs.at(-1), 0],
    ],
    { color: "grey", width: 0.7 },
  );
  for (const path of paths)
    if (path.some(Boolean) && !leading.includes(path)) plot.line(curve(path), { color: "grey", width: 0.7 });
  plot.line(
    ylim.map((y) => [C, y]),
    { width: 1, dashes: "4 3" },
  );
  plot.label([C, ylim[1]], "C choisi", { color: "ink" });
  leading.forEach((path, rank) => {
    plot.line(curve(path), { color: COLORS[rank] });
    plot.mark([C, selected[rank][1]], { color: COLORS[rank], size: 3 });
    plot.label(curve(path).at(-1), String(rank + 1), { color: COLORS[rank], bold: true });
  });
  const chart = layOut(plot, measure(plot.frame));
  const svg = `<svg aria-hidden="true">${markup(chart)}</svg>`;
  const padding = chart.margins.map((margin) => `${margin}px`).join(" ");
  const style = `padding: ${padding}; --width: ${chart.width}; --height: ${chart.height}`;
  const description = "Le poids de chaque feature quand C grandit. Un trait vertical marque le C choisi.";
  return element(
    "div",
    { className: "panels", role: "img", "aria-label": description },
    element("div", { className: "plot", style }, element("div", { innerHTML: svg })),
  );
}

function table(selected) {
  const row = (tag, rank, name, value, style = "") =>
    element(
      "tr",
      {},
      element(tag, { style }, rank),
      element(tag, {}, name),
      element(tag, { style: "text-align: right" }, value),
    );
  const rows = selected.map(([name, value], k) =>
    row("td", String(k + 1), name, weight(value), `font-weight: 600; color: var(--${COLORS[k] ?? "grey"})`),
  );
  return element("table", { className: "data weights" }, row("th", "N°", "Feature gardée", "Poids"), ...rows);
}

function readingTable([header, ...rows]) {
  const row = (tag, cells) => element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
  return element("table", { className: "data reading" }, row("th", header), ...rows.map((cells) => row("td", cells)));
}

const paragraph = (...parts) => element("p", {}, ...parts);

export function report(study, target, width) {
  const { C, call, examples, names, positive, selected } = study;
  const [columns, skipped] = study.reading;
  const verdict = `C = ${number(C)} garde ${count(selected.length, "feature")} sur ${number(names.length)}.`;
  const rule = ` C’est le choix de la règle de l’erreur type, sur ${count(examples, "ligne")} de ton fichier.`;
  const sign = `Les colonnes sont centrées et réduites. Un poids positif pousse «\u00a0${target}\u00a0» vers «\u00a0${positive}\u00a0».`;
  return [
    paragraph(element("strong", {}, verdict), rule),
    drawing(study, width),
    ...(selected.length ? [table(selected), paragraph(sign)] : []),
    paragraph(element("strong", {}, "Vérifie la lecture de ton fichier.")),
    readingTable(columns),
    ...(skipped ? skipped.split("\n").map((line) => paragraph(line)) : []),
    paragraph("Dans les blocs plus bas, tu le liras ainsi\u00a0: ", element("code", {}, call)),
  ];
}
