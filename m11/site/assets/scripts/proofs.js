// « Voir les preuves » : marque ce qui est vérifié, et dit comment dans une bulle.

import { root } from "./address.js";
import { attach, close } from "./bubble.js";
import { element } from "./dom.js";

const MARKED = ".check, [data-checks]";
const SEPARATOR = " ; ";
const article = document.querySelector(".md-content article");
const BUILT_IN = new Map([
  ["drawn", "Ce que la figure trace vraiment : ses points, ses courbes et ses nombres, relus dans le dessin."],
  ["drawn_in", "Ce que trace la figure nommée : ses points, ses courbes et ses nombres, relus dans le dessin."],
]);
let loading, shown;

/** Les vérifications de cette page, par ancre, chacune avec les fonctions que la page a définies avant elle. */
async function load() {
  const { checks, functions } = await (await fetch(new URL("verification.json", root))).json();
  const here = ({ url }) => new URL(url, root).pathname === location.pathname.replace(/index\.html$/, "");
  const own = functions.filter(here);
  const completed = (check) => ({ ...check, functions: own.filter(({ line }) => line < check.line) });
  return new Map(checks.filter(here).map((check) => [check.anchor, completed(check)]));
}

const code = (text) => element("code", { translate: false }, text.trim());

/** Explique les noms qu’emploient ces vérifications, et que le lecteur ne connaît pas. */
function explanations(checks) {
  const meanings = new Map(BUILT_IN);
  for (const one of checks[0].functions) meanings.set(one.name, one.doc ?? code(one.code));
  const expression = checks.map((check) => check.expression).join(" ");
  const names = new Set(expression.replace(/"[^"]*"|'[^']*'/g, "").match(/(?<![.\w])\w+/g));
  const explained = [...names].filter((name) => meanings.has(name));
  return explained.map((name) => element("p", {}, code(name), " · ", meanings.get(name)));
}

/** Une liste de valeurs, où celles des rangs `from` à `to` (exclu) sont surlignées. */
function highlighted(list, from, to) {
  const values = list.split(SEPARATOR);
  const before = values.slice(0, from).map((value) => value + SEPARATOR);
  const after = values.slice(to).map((value) => SEPARATOR + value);
  return element("span", {}, ...before, element("mark", {}, values.slice(from, to).join(SEPARATOR)), ...after);
}

/** Quand une marque couvre une ligne de tableau : ce qui est écrit et calculé, avec la part de la cellule touchée. */
function tableRow({ anchor, computed }, tapped) {
  const cells = [...article.querySelectorAll(`[id="${anchor}"], [data-checks="${anchor}"]`)];
  const before = cells.slice(0, cells.indexOf(tapped));
  const from = before.reduce((sum, cell) => sum + Number(cell.dataset.values), 0);
  const written = cells.flatMap((cell) => [
    SEPARATOR,
    element(cell === tapped ? "mark" : "span", {}, cell.textContent),
  ]);
  return [element("span", {}, ...written.slice(1)), highlighted(computed, from, from + Number(tapped.dataset.values))];
}

function describe(check, tapped) {
  const { kind, expression, expected, computed, tolerance } = check;
  if (kind === "figure") {
    return { Code: code(expression), Dessin: `${computed} à ${expected}`, Tolérance: tolerance };
  }
  if (kind === "claim") return { Condition: code(expression), Calculé: computed };
  const [written, found] = tapped.dataset.values ? tableRow(check, tapped) : [expected, computed];
  return { Écrit: written, Expression: code(expression), Calculé: found, Tolérance: tolerance };
}

function proof(check, tapped) {
  const rows = Object.entries(describe(check, tapped));
  return element("dl", {}, ...rows.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]));
}

/** Ce que le lecteur touchera pour voir une vérification : la plus grande marque qui la contient, ou sa figure. */
function holder(mark) {
  // Surlignée, une réponse de quiz se trahirait : sa preuve attend dans l’explication.
  const option = mark.closest(".question label");
  if (option) return option.nextElementSibling;
  const outer = mark.parentElement.closest(MARKED);
  if (outer) return holder(outer);
  return mark.hasChildNodes() ? mark : mark.closest("figure");
}

function buttonFor(owner, signal) {
  if (!owner.matches("figure, .question p")) return owner;
  const caption = owner.querySelector("figcaption");
  const button = element("span", { className: "proof-button" }, `Preuve de la ${caption ? "figure" : "réponse"}`);
  (caption ?? owner).append(button);
  signal.addEventListener("abort", () => button.remove());
  return button;
}

function show(known, signal) {
  const held = new Map();
  for (const mark of article.querySelectorAll(`${MARKED}, figure`)) {
    const [check, owner] = [known.get(mark.id || mark.dataset.checks), holder(mark)];
    if (check && owner) held.set(owner, new Set(held.get(owner)).add(check));
  }
  const listing = article.querySelector(".verified a")?.href;
  const more = listing ? [element("p", {}, element("a", { href: listing }, "Le relevé et le code caché"))] : [];
  for (const [owner, its] of held) {
    const button = buttonFor(owner, signal);
    button.classList.add("proven");
    // Une formule seule ne donne pas de nom à son bouton.
    if (button.querySelector("math")) button.setAttribute("aria-label", button.textContent);
    signal.addEventListener("abort", () => {
      button.classList.remove("proven");
      button.removeAttribute("aria-label");
    });
    const checks = [...its];
    attach(button, () => [...checks.map((check) => proof(check, owner)), ...explanations(checks), ...more], { signal });
  }
}

/** Met la page dans l’état que demande l’interrupteur. */
export async function follow(box) {
  const hint = box.closest(".proof-switch").querySelector("p");
  close();
  shown?.abort();
  hint.textContent = "";
  if (!box.checked) return;
  shown = new AbortController();
  const { signal } = shown;
  loading ??= load();
  const known = await loading.catch(() => {
    loading = undefined; // le prochain essai recharge
  });
  if (signal.aborted) return;
  if (known) show(known, signal);
  box.checked = Boolean(known);
  hint.textContent = known
    ? "Ce qui est surligné a été recalculé. Touche-le pour voir comment."
    : "Les preuves n’ont pas pu se charger. Vérifie ta connexion, puis réessaie.";
}
