// Ne charge que les scripts dont la page a besoin.

import { withAddress } from "./address.js";
import "./folds.js";
import "./print.js";
import "./search/box.js";

for (const form of document.querySelectorAll("[data-explorer]")) {
  import("./explorer.js").then(({ mount }) => mount(form));
}

if (document.querySelector(".answer")) import("./answers.js");
if (document.querySelector("a[download][href$='.ipynb']")) import("./notebook.js");

// Une ancienne adresse conduit à la nouvelle.
function followMove() {
  const section = document.getElementById(location.hash.slice(1))?.closest(".moved")?.querySelector("a");
  const page = document.querySelector(".moved:not([id]) a");
  if (section) location.replace(section.href);
  else if (page) location.replace(page.href + (page.hash ? "" : location.hash));
}
followMove();
addEventListener("hashchange", followMove);

// Le bouton « Précédent » rend la page telle qu’on l’a quittée, alors que le thème a pu changer depuis.
const palette = document.querySelector("[data-md-component=palette]");
palette?.setAttribute("autocomplete", "off");
addEventListener("pageshow", ({ persisted }) => persisted && palette?.elements[__md_get("__palette")?.index]?.click());

for (const code of document.querySelectorAll("article :is(.target code, pre code, pre span)")) {
  for (const text of code.childNodes) {
    if (text.data && withAddress(text.data) !== text.data) text.data = withAddress(text.data);
  }
}

if (document.querySelector("link[rel=glossary]")) import("./terms.js");

// L’interrupteur des preuves garde son état d’une page à l’autre, même au retour par « Précédent ».
const proofs = document.querySelector(".proof-switch input");
proofs?.addEventListener("change", async () => {
  __md_set("m11-proofs", proofs.checked);
  const { follow } = await import("./proofs.js");
  follow(proofs);
});
addEventListener("pageshow", () => {
  const wanted = __md_get("m11-proofs") === true;
  if (proofs && proofs.checked !== wanted) proofs.click();
});
