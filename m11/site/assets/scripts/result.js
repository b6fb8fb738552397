// Le bouton « Exécuter » d’un bloc, et son résultat, qui dit quel code l’a produit.

import { button, element } from "./dom.js";
import { downloadNotice, execute, stopIn } from "./run.js";

const codeOf = (block) => block.editor.area.value;

// Un fichier que la page offre à télécharger, et que le code nomme, se trouve dans son dossier de travail.
function linkedFiles(code) {
  return [...document.querySelectorAll("article a[download]")]
    .filter((link) => link.origin === location.origin)
    .map((link) => [link.download || decodeURIComponent(link.pathname.split("/").pop()), link.href])
    .filter(([name]) => code.includes(name));
}

function linkTo(block) {
  block.host.id ||= block.name.replace(" ", "-");
  return element("a", { href: `#${block.host.id}` }, block.name);
}

function origin(block, earlier) {
  const edited = earlier.filter((other) => codeOf(other) !== other.original);
  const own = codeOf(block) === block.original ? "Avec le code du cours" : "Avec ton code";
  const note = element("p", { className: "origin" }, own);
  for (const [k, other] of edited.entries()) note.append(k ? ", du " : ", après ta version du ", linkTo(other));
  note.append(".");
  return note;
}

// Les paquets du bloc publié, et ceux que le lecteur importe en plus.
function packagesOf(block) {
  const imports = codeOf(block).matchAll(/^\s*(?:from|import) +(\w+)/gm);
  return [...block.packages, ...Array.from(imports, ([, name]) => name)];
}

export function runButton(block, earlier) {
  const { host } = block;
  const sources = () => [...earlier, block].map(codeOf).join("\n");
  const start = button("Exécuter", run, "primary");
  const notice = downloadNotice(() => packagesOf(block));
  const warning = element("p", { className: "stale-note" }, "Le code a changé depuis\u00a0: exécute-le de nouveau.");
  let ran;

  // Un message d’erreur ou un indice aide encore à corriger ; un « ✓ » ne vaut plus rien.
  function markStale() {
    const panel = host.querySelector(".own-run");
    if (!panel) return;
    const stale = sources() !== ran;
    const output = panel.querySelector("pre");
    panel.classList.toggle("stale", stale);
    output.hidden = stale && output.textContent.includes("✓");
    if (stale) output.before(warning);
    else warning.remove();
  }

  async function run() {
    if (start.hasAttribute("aria-disabled")) return;
    ran = sources();
    const running = execute(host, start, {
      code: codeOf(block),
      earlier: Object.fromEntries(earlier.map((other) => [`${other.name} de la page`, codeOf(other)])),
      links: linkedFiles(ran),
    });
    const note = origin(block, earlier);
    host.querySelector(".own-run header").after(note);
    const outcome = await running;
    if (!outcome) return note.remove();
    const { panel, output, figures = [] } = outcome;
    for (const figure of figures) {
      panel.append(element("img", { src: `data:image/png;base64,${figure}`, alt: "Figure tracée par ton code" }));
    }
    if (!output.textContent && !figures.length) panel.append(element("p", {}, "Terminé. Ce code n’affiche rien."));
    markStale();
  }

  start.setAttribute("aria-describedby", notice.id);
  for (const other of [...earlier, block]) other.host.addEventListener("edit", markStale);
  host.addEventListener("restore", () => {
    stopIn(host);
    host.querySelector(".own-run")?.remove();
  });
  host.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start.click();
  });
  return { start, notice };
}
