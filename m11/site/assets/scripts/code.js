// Les boutons de chaque bloc de code. Python lui-même n’est chargé qu’au premier « Exécuter ».

import { button, element } from "./dom.js";
import { editor } from "./editor.js";
import { pasteable } from "./pasteable.js";
import { downloadNotice, runBlock } from "./run.js";

function copying(copy, text) {
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text());
      copy.textContent = "Copier ✓";
    } catch {
      copy.textContent = "Copier\u00a0: refusé par le navigateur";
    }
    setTimeout(() => (copy.textContent = "Copier"), 2500);
  };
  copy.ariaLive = "polite";
  copy.disabled = false;
}

const earlier = [];

function runnable(block, highlight, tools) {
  const source = editor(block, highlight);
  // Un code à compléter ne sert à aucun autre bloc, et ne se sert d’aucune solution.
  const before = earlier.filter((other) => !(source.starter && other.folded));
  if (!source.starter) earlier.push(source);
  const notice = downloadNotice(source.original, before.map(({ original }) => original).join("\n"));
  const start = button("Exécuter", run, "primary");
  start.setAttribute("aria-describedby", notice.id);
  copying(tools.firstChild, () => pasteable(source.code));
  tools.prepend(start, ...source.buttons);
  tools.append(notice);

  function run() {
    runBlock(block, start, { code: source.code, earlier: Object.fromEntries(before.map(({ code }, k) => [`bloc ${k + 1} de la page`, code])) });
  }
  block.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) start.click();
  });
}

for (const highlight of document.querySelectorAll("article .highlight:has(pre > code):not(.output *)")) {
  const block = highlight.closest("[data-runnable]");
  if (!block) highlight.after(element("div", { className: "code-tools" }, button("Copier")));
  const tools = highlight.nextElementSibling;
  const prepare = highlight.matches(".language-python, .language-pycon") ? pasteable : (text) => text.trimEnd();
  if (block) runnable(block, highlight, tools);
  else copying(tools.firstChild, () => prepare(highlight.querySelector("pre > code").textContent));
}
