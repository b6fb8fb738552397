// « À toi » : le lecteur choisit son fichier et sa cible ; m11.api.picker répond, dans son navigateur.

import { button, element } from "../m11/scripts/dom.js";
import { downloadNotice, execute, shareFile } from "../m11/scripts/run.js";

const MAX_MEGABYTES = 50;
const host = document.querySelector("[data-own-table]");
const picker = element("input", {
  type: "file",
  accept: ".csv,.tsv,.txt",
  hidden: true,
  "aria-label": "Ton fichier CSV",
  onchange: choose,
});
const fileLabel = element("span");
const target = element("select", { onchange: forget });
const targetField = element("label", { hidden: true }, "Colonne à prédire", target);
const start = button("Tracer le chemin", () => (target.length ? study() : listColumns()), "primary");
const chosenList = element("ul", { className: "chosen", "aria-label": "Tes choix de lecture" });
const result = element("div", { className: "result", "aria-live": "polite" });

let fileName;
let chosen = []; // Les remèdes en vigueur.
let question = 0; // Une réponse n’est montrée que si rien n’a changé depuis sa question.

host.append(
  element(
    "div",
    { className: "file" },
    button("Choisir un fichier CSV", () => picker.click()),
    fileLabel,
    picker,
  ),
  downloadNotice(),
  element("p", {}, "Ton fichier ne quitte pas ce navigateur\u00a0: tout se calcule sur ton appareil."),
  targetField,
  chosenList,
  element("div", {}, start),
  result,
);

function forget() {
  question++;
  setChosen([]);
  result.replaceChildren();
}

async function choose() {
  const [file] = picker.files;
  if (!file) return;
  const previousTarget = target.value;
  forget();
  fileName = undefined;
  fileLabel.textContent = file.name;
  target.replaceChildren();
  targetField.hidden = true;
  const tooLarge = file.size > MAX_MEGABYTES * 1e6;
  const bytes = tooLarge ? null : await file.arrayBuffer().catch(() => null);
  picker.value = ""; // Sinon, rechoisir le même fichier, une fois corrigé, ne déclencherait rien.
  if (tooLarge) return refuse(`Le fichier dépasse ${MAX_MEGABYTES}\u00a0Mo.`);
  if (!bytes) return refuse("Ce fichier n’est pas lisible\u00a0: choisis-le de nouveau.");
  fileName = file.name.normalize(); // Un Mac décompose les accents ; le clavier, non.
  shareFile(fileName, bytes);
  listColumns(previousTarget);
}

async function ask(request) {
  if (!fileName) return refuse("Choisis d’abord un fichier.");
  const asked = ++question;
  result.replaceChildren();
  const outcome = await execute(host, start, {
    code: "from m11.api import picker\npicker.answer()",
    files: { "request.json": new TextEncoder().encode(JSON.stringify({ file: fileName, ...request })) },
    answer: "answer.json",
  });
  if (!outcome || outcome.error) return;
  outcome.panel.remove();
  if (asked !== question) return;
  const answer = JSON.parse(outcome.answer);
  showDoubts(answer);
  return answer;
}

async function listColumns(preferred) {
  const columns = (await ask({}))?.columns;
  if (!columns) return;
  target.replaceChildren(...columns.map((name) => new Option(name, name)));
  target.value = columns.includes(preferred) ? preferred : columns.at(-1);
  targetField.hidden = false;
}

async function study() {
  const drawing = import("./report.js");
  const answer = await ask({ target: target.value, remedies: chosen.map((remedy) => remedy.options) });
  const asked = question;
  const { report } = await drawing;
  if (answer?.report && asked === question)
    result.append(...report(answer.report, target.value, start.parentElement.clientWidth));
}

function refuse(text) {
  showDoubts({ doubts: [{ text, remedies: [] }] });
}

function showDoubts({ doubts = [], curable }) {
  const offer = (remedy) => button(remedy.label, () => retry([...chosen, remedy]));
  const box = ({ text, remedies }) =>
    element("div", { className: "refusal" }, element("p", {}, text), ...remedies.map(offer));
  result.replaceChildren(...doubts.map(box));
  if (curable && doubts.length > 1) {
    const firsts = doubts.map(({ remedies }) => remedies[0]);
    result.append(button("Appliquer chaque premier choix", () => retry([...chosen, ...firsts]), "primary"));
  }
}

function retry(remedies) {
  setChosen(remedies);
  start.focus();
  study();
}

function setChosen(remedies) {
  chosen = [...new Map(remedies.map((remedy) => [JSON.stringify(remedy.options), remedy])).values()];
  chosenList.replaceChildren(...chosen.map(chosenItem));
}

// Un remède, les colonnes ou les lignes qu’il vise, et de quoi l’annuler.
function chosenItem(remedy) {
  const objects = Object.values(remedy.options).filter(Array.isArray).flat();
  const text = objects.length ? `${remedy.label}\u00a0: ${objects.join(", ")}` : remedy.label;
  const undo = button("Annuler", () => retry(chosen.filter((other) => other !== remedy)));
  undo.setAttribute("aria-label", `Annuler «\u00a0${text}\u00a0»`);
  return element("li", {}, element("span", {}, text), undo);
}
