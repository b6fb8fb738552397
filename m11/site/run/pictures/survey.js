// Ce que la construction demande au script d’un explorateur : sa scène d’ouverture, et le relevé de ses états.

import { SIDES, isPoint } from "../m11/scripts/scene-labels.js";
import { layOut, measure, smallest } from "../m11/scripts/scene-layout.js";
import { COLORS, MARKS, markup, readoutMarkup } from "../m11/scripts/scene-svg.js";
import { compose, number } from "../m11/scripts/scene.js";

const MISSING = /\b(NaN|undefined|Infinity)\b|\[object /;
const TURN = (Math.sqrt(5) - 1) / 2;

// L’empreinte d’un élément au fil des états : une somme pondérée de ses positions, et un hachage du reste.
class Trace {
  states = 0;
  points = 0;
  x = 0;
  y = 0;
  hash = 0;
  phase = 0;

  add(x, y) {
    this.phase += TURN;
    if (this.phase >= 1) this.phase -= 1;
    const weight = this.phase < 0.5 ? this.phase - 1 : this.phase;
    this.x += weight * x;
    this.y += weight * y;
    this.points++;
  }

  note(state, text) {
    let hash = Math.imul(this.hash, 31) + state;
    for (let k = 0; k < text.length; k++) hash = (Math.imul(hash, 31) + text.charCodeAt(k)) | 0;
    this.hash = hash >>> 0;
    this.states++;
  }
}

function check(text) {
  if (MISSING.test(text)) throw new Error(`une valeur manque dans « ${text} »`);
  return text;
}

function checkRoom(labels) {
  const omitted = labels.find(({ box }) => !box);
  if (!omitted) return;
  throw new Error(
    `l’étiquette « ${omitted.text} » n’a pas la place de s’écrire sans couvrir un point ou une autre étiquette`,
  );
}

const isLabel = ({ kind }) => kind === "text";
const tightest = new Map();

// Dans le plus petit repère, une étiquette ne s’efface que si son point en est sorti. Les traits n’y changent rien.
function checkLabels(plot) {
  if (!plot.shapes.some(isLabel)) return;
  const key = JSON.stringify(plot.frame);
  if (!tightest.has(key)) tightest.set(key, smallest(measure(plot.frame)));
  const obstacles = plot.shapes.filter((shape) => isLabel(shape) || isPoint(shape));
  const { shapes } = layOut(plot, tightest.get(key), obstacles);
  checkRoom(
    shapes.filter((shape) => isLabel(shape) && plot.share(shape.points[0]).every((share) => share >= 0 && share <= 1)),
  );
}

function inspect(plot, { kind, name, text, points, color, style }, trace) {
  if (!(color in COLORS))
    throw new Error(`couleur inconnue « ${color} » ; choisis parmi ${Object.keys(COLORS).join(", ")}`);
  if (kind === "mark" && style.shape !== "round" && !(style.shape in MARKS))
    throw new Error(`forme inconnue « ${style.shape} »`);
  if (style.side && !(style.side in SIDES)) throw new Error(`côté inconnu « ${style.side} »`);
  const bounded = isPoint({ kind, name });
  for (let k = 0; k < points.length; k++) {
    const shares = plot.share(points[k]);
    const x = shares[0],
      y = shares[1];
    if (!Number.isFinite(x + y)) throw new Error(`« ${name ?? text ?? kind} » trace NaN ou l’infini`);
    if (bounded && Math.max(Math.abs(x - 0.5), Math.abs(y - 0.5)) > 0.5001)
      throw new Error(`« ${name ?? "la poignée"} » sort du repère`);
    // Loin du cadre, un point ne compte plus que par sa direction : son bruit d’arrondi ne domine pas.
    const far = Math.max(1, Math.abs(x) / 4, Math.abs(y) / 4);
    trace.add(x / far, y / far);
  }
}

// Relève les états donnés ; les points de leurs éléments nommés se suivent dans `survey.numbers`.
export function survey(draw, setting, states) {
  const [traces, numbers, messages] = [new Map(), [], new Set()];
  const trace = (key) => traces.get(key) ?? traces.set(key, new Trace()).get(key);
  const pack = (points) => {
    for (const point of points) numbers.push(point[0], point[1]);
    return [numbers.length / 2 - points.length, numbers.length / 2];
  };
  let frames;
  function visit(ranks, state) {
    const { plots, message, readout, value } = compose(draw, setting, ranks);
    frames ??= plots.length;
    if (plots.length !== frames) throw new Error(`le nombre de repères passe de ${frames} à ${plots.length}`);
    const panels = plots.map((plot, panel) => {
      const { xlim, ylim, title, xlabel, ylabel } = plot.frame;
      trace(`${panel}\tframe\t`).note(
        state,
        check(title + xlabel + ylabel + [...xlim, ...ylim].map((end) => end.toPrecision(4))),
      );
      const kept = [];
      for (const shape of plot.shapes) {
        const { kind, name, text, color, style, points } = shape;
        const own = trace(`${panel}\t${kind}\t${name ?? shape.of ?? ""}`);
        inspect(plot, shape, own);
        let look = color + (text === undefined ? "" : check(text));
        for (const key in style) look += typeof style[key] === "number" ? Math.round(style[key] * 100) : style[key];
        own.note(state, look);
        if (name || text) kept.push([kind, name ?? "", text ?? "", color, ...pack(points)]);
      }
      checkLabels(plot);
      return { xlim, ylim, shapes: kept };
    });
    messages.add(check(message));
    trace("\tmessage\t").note(state, message);
    for (const [label, text] of readout) trace(`\treadout\t${label}`).note(state, check(text));
    return JSON.stringify({ panels, message, readout, value });
  }
  const scenes = states.map((ranks, state) => located(setting, ranks, () => visit(ranks, state)));
  survey.numbers = new Float64Array(numbers).buffer;
  return JSON.stringify({ scenes, traces: [...traces], messages: [...messages] });
}

function located({ controls }, ranks, action) {
  try {
    return action();
  } catch (error) {
    const where = controls.map(({ key, values }, k) => `${key} = ${values[ranks[k]]}`).join(", ");
    error.message += where && ` (pour ${where})`;
    throw error;
  }
}

export function opening(draw, setting, ranks) {
  const { plots, readout, value } = compose(draw, setting, ranks);
  const charts = plots
    .map((plot) => layOut(plot, measure(plot.frame)))
    .map((chart) => ({ ...chart, svg: markup(chart) }));
  for (const { shapes } of charts) checkRoom(shapes.filter(isLabel));
  const shown = Object.values(value).map((one) => (typeof one === "string" ? one : number(one)));
  return JSON.stringify({ charts, shown, readout: readoutMarkup(readout) });
}
