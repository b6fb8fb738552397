import { Plot, number } from "../m11/scripts/scene.js";

const COLORS = ["blue", "orange", "green"];
// Les barres se rangent sous les courbes, de haut en bas.
const [TOP, BOTTOM, FIRST_BAR, BAR_GAP] = [2.7, -7.3, -3.5, 0.37];
const DIVIDER = FIRST_BAR + 1.3 * BAR_GAP;

/** `order` range les features comme elles entrent dans le chemin L₁. */
function panel({ Cs, names, useful }, title, { coefs, f1 }, order, k) {
  const kept = coefs[k].filter((w) => w !== 0).length;
  const plot = new Plot({
    xlim: [Cs[0], Cs.at(-1)],
    ylim: [BOTTOM, TOP],
    yticks: [-2, 0, 2, [-5.2, "≠ 0"]],
    xlog: true,
    xlabel: "C (échelle log)",
    ylabel: "poids",
    ratio: 0.75,
    // Sur un téléphone, le relevé est sous l’écran quand on tient le curseur.
    title: `${title} : ${kept} poids sur ${names.length}, F1 = ${number(f1[k], 2)}`,
  });
  const curve = (name) => Cs.map((C, row) => [C, coefs[row][names.indexOf(name)]]);
  const color = (name) => COLORS[useful.indexOf(name)] ?? "grey";
  plot.line(
    plot.xlim.map((C) => [C, DIVIDER]),
    { color: "faint", width: 1 },
  );
  for (const name of [...order].reverse()) {
    const present = curve(name).filter(([, w]) => w !== 0);
    const height = FIRST_BAR - BAR_GAP * order.indexOf(name);
    const bar = [present[0], present.at(-1)].map(([C]) => [C, height]);
    plot.line(bar, { name: `barre ${name}`, color: color(name), width: 3 });
    plot.line(curve(name), { name, color: color(name), width: useful.includes(name) ? 2 : 1 });
  }
  plot.line(
    [
      [Cs[k], BOTTOM],
      [Cs[k], TOP],
    ],
    { name: "curseur", color: "ink", width: 1, dashes: "3 3" },
  );
  for (const [rank, name] of useful.entries()) plot.label(curve(name).at(-9), name, { of: name, side: "nns"[rank] });
  if (coefs[0].includes(0)) plot.label([Cs[8], -5.8], "exactement 0", { color: "grey", side: "center" });
  plot.handle([Cs[k], DIVIDER], ([C]) => ({ C }));
  return plot;
}

export function draw(data, { index }) {
  const paths = Object.entries(data.paths);
  const lasso = data.paths["L₁"].coefs;
  const entry = (name) => lasso.findIndex((row) => row[data.names.indexOf(name)] !== 0);
  const order = [...data.names].sort((a, b) => entry(a) - entry(b));
  const kept = data.names.filter((_, j) => lasso[index.C][j] !== 0);
  const dropped = data.names.filter((name) => !kept.includes(name));
  const [verb, listed] = kept.length <= dropped.length ? ["ne garde que", kept] : ["n’écarte que", dropped];
  const whole = kept.length ? "L₁ garde tout." : "L₁ a tout annulé.";
  return {
    plots: paths.map(([title, path]) => panel(data, title, path, order, index.C)),
    message: listed.length ? `L₁ ${verb} ${listed.join(", ")}.` : whole,
    readout: Object.fromEntries(
      paths.flatMap(([title, { losses, f1 }]) => [
        [`Log-loss ${title}`, number(losses[index.C], 4)],
        [`F1 ${title}`, number(f1[index.C], 3)],
      ]),
    ),
  };
}
