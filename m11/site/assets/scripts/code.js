// Les boutons de chaque bloc de code. Python lui-même n’est chargé qu’au premier « Exécuter ».

import { button, element } from "./dom.js";
import { distribute, settle } from "./drafts.js";
import { editor } from "./editor.js";
import { pasteable } from "./pasteable.js";
import { runButton } from "./result.js";
import { root } from "./settings.js";
import { onChange, remove } from "./storage.js";

function copying(copy, text) {
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.textContent = "Copier ✓";
    } catch {
      copy.textContent = "Copier\u00a0: refusé par le navigateur";
    }
    setTimeout(() => copy.replaceChildren("Copier"), 2500);
  };
  copy.setAttribute("aria-live", "polite");
  copy.disabled = false;
  return copy;
}

// Ce que la construction dit d’un bloc ; voir `render/runnable.py`.
function describe(host, index, hosts) {
  const { runnable, code, starter, packages = "" } = host.dataset;
  const peers = hosts.filter(({ dataset }) => dataset.runnable === runnable && !dataset.starter === !starter);
  return {
    host,
    name: `bloc ${index + 1}`,
    original: code,
    starter: Boolean(starter),
    packages: packages.split(" "),
    section: new URL(root + runnable).href.slice(location.origin.length),
    rank: `${starter ? "starter" : "block"} ${peers.indexOf(host) + 1}/${peers.length}`,
    twin: hosts.slice(0, index).filter(({ dataset }) => dataset.code === code).length,
  };
}

function leftover({ key, code }) {
  const erase = button("Supprimer", () => {
    if (!confirm("Supprimer ce code pour de bon\u00a0?")) return;
    remove(key);
    refresh();
  });
  const copy = copying(button("Copier"), () => code);
  return [
    element("pre", { translate: false }, element("code", { tabIndex: 0 }, code)),
    element("div", { className: "code-tools" }, copy, erase),
  ];
}

function refresh() {
  const { drafts, leftovers } = distribute(blocks);
  for (const [k, block] of blocks.entries()) block.editor.show(drafts[k]);
  attic.replaceChildren(
    element("summary", {}, `Ton ancien code (${leftovers.length})`),
    element("p", {}, "Tu as écrit ce code dans un bloc qui n’existe plus, ou qui en montre une autre version."),
    ...leftovers.flatMap(leftover),
  );
  if (leftovers.length) document.querySelector(".md-content h1").after(attic);
  else attic.remove();
}

for (const code of document.querySelectorAll("article .highlight pre > code")) {
  if (code.closest("[data-runnable], .output")) continue;
  const highlight = code.closest(".highlight");
  const prepare = highlight.matches(".language-python, .language-pycon") ? pasteable : (text) => text.trimEnd();
  const copy = copying(button("Copier"), () => prepare(code.textContent));
  highlight.after(element("div", { className: "code-tools" }, copy));
}

const attic = element("details", { className: "leftovers" });
const blocks = [...document.querySelectorAll("article [data-runnable]")].map(describe);
for (const block of blocks) {
  const after = block.host.dataset.after.split(" ");
  const earlier = blocks.filter(({ host }) => after.includes(host.dataset.line));
  const tools = block.host.querySelector(".code-tools");
  block.editor = editor(block);
  copying(tools.firstChild, () => pasteable(block.editor.area.value));
  const { start, notice } = runButton(block, earlier);
  tools.prepend(start, ...block.editor.buttons);
  tools.append(notice);
}
settle(blocks);
refresh();
onChange(refresh);
