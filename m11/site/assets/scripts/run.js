// Lance du code dans le worker, et dit sous le bloc où il en est, puis ce qu’il a donné.

import { button, element } from "./dom.js";
import { runtime, wheel } from "./settings.js";

const PYTHON_BYTES = 12.8e6; // une fois décompressé
const HEAVY = { scipy: /\b(scipy|sklearn)\b/, "scikit-learn": /\bsklearn\b/, matplotlib: /plot/, pandas: /\bpandas\b/ };
const megabytes = new Intl.NumberFormat("fr", { minimumFractionDigits: 1, maximumFractionDigits: 1 });

let worker;
let current;
let notices = 0;
const shared = new Map();

// Jusqu’à la fin de la visite, toute exécution trouve ce fichier dans son dossier de travail.
export function shareFile(name, bytes) {
  shared.set(name, bytes);
}

// Ce que le premier clic télécharge, et d’où : le lecteur le sait avant de cliquer.
export function downloadNotice(code = "", earlier = "") {
  const names = (text) => Object.keys(HEAVY).filter((name) => HEAVY[name].test(text));
  const [sure, possible] = [names(code), names(earlier).filter((name) => !HEAVY[name].test(code))];
  const list = (opening, items) => (items.length ? `, ${opening} ${new Intl.ListFormat("fr").format(items)}` : "");
  const more = list("puis", sure) + list("et au besoin", possible);
  const text = `Télécharge Python (≈\u00a012\u00a0Mo) depuis ${new URL(runtime).host}${more}.`;
  return element("small", { id: `notice-${++notices}`, className: `download-notice${more && " more"}` }, text);
}

function discardWorker() {
  worker.onmessage = worker.onerror = null;
  worker.terminate();
  worker = null;
  document.body.classList.remove("python-loaded");
}

function unreachable(retry) {
  const install = element("pre", {}, `python -m pip install ${wheel}`);
  return [
    element("p", {}, `Vérifie ta connexion à ${new URL(runtime).host}. `, button("Réessayer", retry)),
    ...(wheel ? [element("p", {}, "Tu peux aussi exécuter ce code chez toi, après\u00a0:"), install] : []),
  ];
}

// Rend l’issue de l’exécution, ou `null` si elle n’est pas allée au bout. Une seule tourne à la fois.
export async function execute(host, start, request) {
  current?.stop();
  const status = element("p", { role: "status" });
  const bar = element("progress", { ariaLabel: "Avancement", max: PYTHON_BYTES });
  const output = element("pre", { tabIndex: 0, role: "region", ariaLabel: "Sortie de ton exécution" });
  const halt = button("Arrêter", stop);
  const panel = element("div", { className: "own-run" }, element("header", {}, status, halt), bar, output);
  host.querySelector(".own-run")?.remove();
  start.parentElement.after(panel);
  start.ariaDisabled = "true";
  current = { host, stop };
  let resolve;

  function end(state, message, outcome = null) {
    current = start.ariaDisabled = null;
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

  function fail({ failure, loading }) {
    console.warn(failure);
    discardWorker();
    if (!loading) return end("error", "Python s’est interrompu. Relance le code pour le redémarrer.");
    end("error", `Le téléchargement de ${loading} a échoué.`);
    panel.append(...unreachable(() => (start.focus(), start.click())));
  }

  function progress({ loading, received }) {
    const message = `Téléchargement de ${loading}…`;
    if (status.firstChild?.data !== message) status.replaceChildren(message, element("span", { ariaHidden: "true" }));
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
      document.body.classList.add("python-loaded");
      const { error } = data.outcome;
      if (error) output.append(element("strong", {}, error));
      end(error ? "error" : "done", error ? "Ton exécution a échoué" : "Résultat de ton exécution", data.outcome);
    }
  }

  if (worker) receive({ data: { running: true } });
  else progress({ loading: "Python", received: 0 });
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = receive;
  worker.onerror = (event) => fail({ failure: event.message, loading: "Python" });
  worker.postMessage({ ...request, files: { ...Object.fromEntries(shared), ...request.files } });
  return new Promise((settle) => (resolve = settle));
}

// Un fichier que la page offre à télécharger, et que le code nomme, se trouve dans son dossier de travail.
function linkedFiles({ code, earlier }) {
  const text = code + Object.values(earlier).join();
  const links = [...document.querySelectorAll("article a[download]")].filter((link) => link.origin === location.origin);
  return links.map((link) => [link.download || link.pathname.split("/").pop(), link.href]).filter(([name]) => text.includes(name));
}

export async function runBlock(block, start, request) {
  if (current?.host === block) return;
  block.addEventListener("restore", clear);
  const outcome = await execute(block, start, { ...request, links: linkedFiles(request) });
  if (!outcome) return;
  const { panel, output, figures = [] } = outcome;
  for (const figure of figures) {
    panel.append(element("img", { src: `data:image/png;base64,${figure}`, alt: "Figure tracée par ton code" }));
  }
  if (!output.textContent && !figures.length) panel.append(element("p", {}, "Terminé. Ce code n’affiche rien."));
}

function clear({ currentTarget: block }) {
  if (current?.host === block) current.stop();
  block.querySelector(".own-run")?.remove();
}
