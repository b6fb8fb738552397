// Lance du code dans le worker, et dit sous le bouton où il en est, puis ce qu’il a donné.

import { button, element } from "./dom.js";
import { noteLoaded } from "./notice.js";
import { runtime, wheel } from "./settings.js";

export { downloadNotice } from "./notice.js";

const PYTHON_BYTES = 12.8e6; // une fois décompressé
const FLOOR = "Il faut au moins Safari\u00a016.4, Chrome\u00a0112 ou Firefox\u00a0114, avec WebAssembly activé.";
const megabytes = new Intl.NumberFormat("fr", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

const shared = new Map();
let worker;
let current;

// Jusqu’à la fin de la visite, toute exécution trouve ce fichier dans son dossier de travail.
export function shareFile(name, bytes) {
  shared.set(name, bytes);
}

export function stopIn(host) {
  if (current?.host === host) current.stop();
}

// Pyodide ne tourne que dans un worker de type module : un navigateur qui n’en a pas ne lit pas cette option.
function newWorker() {
  let understood = false;
  const made = new Worker(new URL("worker.js", import.meta.url), {
    get type() {
      understood = true;
      return "module";
    },
  });
  if (understood && self.WebAssembly) return made;
  made.terminate();
}

function discardWorker() {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = null;
  noteLoaded([]);
}

function atHome() {
  if (!wheel) return [];
  return [
    element("p", {}, "Tu peux aussi exécuter ce code chez toi, après\u00a0:"),
    element("pre", { translate: false }, `python -m pip install ${wheel}`),
  ];
}

// Rend l’issue de l’exécution, ou `null` si elle n’est pas allée au bout. Une seule tourne à la fois.
export function execute(host, start, request) {
  current?.stop();
  const status = element("p", { role: "status" });
  const bar = element("progress", { "aria-label": "Avancement", max: PYTHON_BYTES });
  const output = element("pre", { tabIndex: 0, role: "region", "aria-label": "Sortie de ton exécution" });
  const halt = button("Arrêter", stop);
  const panel = element("div", { className: "own-run" }, element("header", {}, status, halt), bar, output);
  output.translate = false;
  host.querySelector(".own-run")?.remove();
  start.parentElement.after(panel);
  start.setAttribute("aria-disabled", "true");
  current = { host, stop };
  let resolve;
  const ended = new Promise((settle) => {
    resolve = settle;
  });

  function end(state, message, outcome = null) {
    current = null;
    start.removeAttribute("aria-disabled");
    panel.dataset.state = state;
    status.textContent = message;
    if (document.activeElement === halt) start.focus();
    halt.remove();
    bar.remove();
    resolve(outcome && { ...outcome, panel, output });
  }

  function stop() {
    discardWorker();
    end("stopped", "Exécution arrêtée.");
  }

  function retry() {
    start.focus();
    start.click();
  }

  function fail({ failure, loading, unsupported }) {
    console.warn(failure);
    discardWorker();
    if (unsupported) {
      end("error", "Ce navigateur ne peut pas faire tourner Python.");
      panel.append(element("p", {}, FLOOR), ...atHome());
    } else if (loading) {
      end("error", `Le téléchargement de ${loading} a échoué.`);
      const advice = `Vérifie ta connexion à ${new URL(runtime).host}. `;
      panel.append(element("p", {}, advice, button("Réessayer", retry)), ...atHome());
    } else {
      end("error", "Python s’est interrompu. Relance le code pour le redémarrer.");
    }
  }

  // Le compteur reste muet pour un lecteur d’écran, qui lirait chaque dixième de mégaoctet.
  function progress({ loading, received }) {
    const message = `Téléchargement de ${loading}…`;
    if (status.firstChild?.data !== message) status.replaceChildren(message, element("span", { "aria-hidden": true }));
    if (loading === "Python") bar.value = received;
    else status.lastChild.textContent = ` ${megabytes.format(received / 1e6)}\u00a0Mo`;
  }

  function write(text) {
    // Une barre de progression revient au début de sa ligne.
    if (text.includes("\r")) output.textContent = (output.textContent + text).replace(/^.*\r(?!\n)/gm, "");
    else output.append(text);
  }

  function receive({ data }) {
    if (data.failure) fail(data);
    else if (data.loading) progress(data);
    else if (data.text) write(data.text);
    else if (data.running) {
      status.textContent = "Exécution…";
      bar.removeAttribute("value");
      output.replaceChildren();
    } else if (data.outcome) {
      noteLoaded(data.loaded);
      const { error } = data.outcome;
      if (error) output.append(element("strong", {}, error));
      end(error ? "error" : "done", error ? "Ton exécution a échoué" : "Résultat de ton exécution", data.outcome);
    }
  }

  if (worker) receive({ data: { running: true } });
  else progress({ loading: "Python", received: 0 });
  worker ??= newWorker();
  if (worker) {
    worker.onmessage = receive;
    worker.onerror = (event) => fail({ failure: event.message, loading: "Python" });
    worker.postMessage({ ...request, files: { ...Object.fromEntries(shared), ...request.files } });
  } else {
    fail({ failure: FLOOR, unsupported: true });
  }
  return ended;
}
