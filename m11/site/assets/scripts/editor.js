// Rend un bloc modifiable. Les modifications restent dans ce navigateur, d’une visite à l’autre.

import { button, element } from "./dom.js";
import { save } from "./drafts.js";
import { remove } from "./storage.js";

const OUTDATED =
  "Le cours a changé ce bloc depuis que tu l’as modifié. Ta version est gardée ci-dessus\u00a0; voici la sienne. ";
const REFUSED = "Ce navigateur refuse de garder ton code\u00a0: copie-le avant de quitter la page.";

// La touche Tab garde son rôle, qui est de sortir : c’est Entrée qui indente.
function indent(event) {
  if (event.inputType !== "insertLineBreak") return;
  const line = event.target.value.slice(0, event.target.selectionStart).split("\n").at(-2);
  const margin = line.match(/^ */)[0] + (/^[^#]*:\s*$/.test(line) ? "    " : "");
  // execCommand est le seul moyen d’insérer du texte sans vider l’historique d’annulation.
  if (margin) queueMicrotask(() => document.execCommand("insertText", false, margin));
}

// Chaque fois que son code change, l’élément du bloc émet « edit ».
export function editor(block) {
  const { host, original, starter } = block;
  let draft;
  let opened = starter;

  const area = element("textarea", { "aria-label": "Code Python, à modifier", wrap: "off", spellcheck: false });
  for (const aid of ["autocapitalize", "autocorrect", "autocomplete"]) area.setAttribute(aid, "off");
  area.translate = false;
  const keep = button("Garder la mienne", () => change({ ...draft, original }, area));
  const outdated = element("p", { className: "draft-note buttons" }, OUTDATED, keep);
  const refused = element("p", { className: "draft-note" }, REFUSED);
  const published = host.querySelector(".highlight:not(.output *)");
  published.before(area, refused, outdated);
  published.after(host.querySelector(".code-tools")); // avec `linenums`, les boutons arrivent dans son tableau

  const edit = button("Modifier", () => {
    opened = true;
    show(draft);
    area.focus();
  });
  const restore = button("Rétablir", () => {
    opened = starter;
    host.dispatchEvent(new Event("restore"));
    if (draft) change({ ...draft, shelved: true }, undo);
    else change(null, starter ? area : edit);
  });
  const undo = button("Reprendre mon code", () => change({ ...draft, shelved: false }, area));

  area.addEventListener("input", (event) => {
    opened = true;
    const from = draft && !draft.shelved ? draft.original : original;
    change(area.value === original ? null : { key: draft?.key, original: from, code: area.value }, area);
    indent(event);
  });

  function change(next, focused) {
    if (draft && !next) remove(draft.key);
    show(next && save(block, next));
    focused.focus();
  }

  function show(next) {
    draft = next;
    const code = draft && !draft.shelved ? draft.code : original;
    const edited = code !== original;
    const editing = opened || edited;
    if (area.value !== code) area.value = code;
    area.rows = code.split("\n").length + 1;
    area.hidden = restore.hidden = !editing;
    edit.hidden = editing;
    undo.hidden = !draft?.shelved;
    if (draft?.shelved && starter) restore.hidden = true;
    refused.hidden = !draft?.refused;
    outdated.hidden = !edited || draft.original === original;
    host.classList.toggle("editing", editing);
    host.classList.toggle("edited", edited);
    host.dispatchEvent(new Event("edit", { bubbles: true }));
  }

  return { area, buttons: [edit, restore, undo], show };
}
