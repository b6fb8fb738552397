// Un lien vers un pli, ou vers ce qu’il contient, l’ouvre et y conduit. Un pli ouvert le reste quand on revient.

const published = [...document.querySelectorAll("article details:not(.leftovers)")];

function remember() {
  history.replaceState({ folds: published.map((fold) => fold.open) }, "");
}

/** Ouvre les plis qui cachent la cible, et celui dont elle est le titre. Rend la cible, si elle en a un. */
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return undefined;
  const folds = [...document.querySelectorAll("details")].filter((fold) => fold.contains(target));
  if (target.nextElementSibling?.matches("details.plus-loin")) folds.push(target.nextElementSibling);
  for (const fold of folds) fold.open = true;
  return folds.length ? target : undefined;
}

// Une page rechargée ou retrouvée par « Précédent » reprend là où on l’avait laissée, avec les mêmes plis.
const remembered = history.state?.folds;
if (remembered?.length === published.length) {
  for (const [k, fold] of published.entries()) fold.open = remembered[k];
}
const first = unfold(location.hash);
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") first?.scrollIntoView();

for (const fold of published) fold.addEventListener("toggle", remember);
addEventListener("hashchange", () => {
  unfold(location.hash)?.scrollIntoView();
  remember();
});

// Un second clic sur le même lien ne change pas l’adresse : le thème, qui ferme alors son menu, l’ignorerait aussi.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.href === location.href) dispatchEvent(new HashChangeEvent("hashchange"));
});
