// Le thème ouvre tous les plis pour imprimer. On note juste avant lui ceux que le lecteur a laissés fermés.

function noteClosedFolds() {
  for (const fold of document.querySelectorAll(".md-content details:not([open])")) fold.classList.add("unopened");
}

function forgetClosedFolds() {
  for (const fold of document.querySelectorAll(".unopened")) fold.classList.remove("unopened");
}

addEventListener("beforeprint", noteClosedFolds, { capture: true });
addEventListener("afterprint", forgetClosedFolds);
