// Un lien vers un pli, ou vers ce qu’il contient, l’ouvre et y conduit.

/** Ouvre les plis qui cachent la cible, et celui dont elle est le titre. Rend la cible, si elle en a un. */
function unfold(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return undefined;
  const folds = [...document.querySelectorAll("details")].filter((fold) => fold.contains(target));
  if (target.nextElementSibling?.matches("details.plus-loin")) folds.push(target.nextElementSibling);
  for (const fold of folds) fold.open = true;
  return folds.length ? target : undefined;
}

const first = unfold(location.hash);
// Une page rechargée ou retrouvée par « Précédent » reprend là où on l’avait laissée.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") first?.scrollIntoView();

addEventListener("hashchange", () => unfold(location.hash)?.scrollIntoView());

// Un second clic sur le même lien ne change pas l’adresse : le thème, qui ferme alors son menu, l’ignorerait aussi.
addEventListener("click", ({ target }) => {
  if (target.closest("a")?.href === location.href) dispatchEvent(new HashChangeEvent("hashchange"));
});
