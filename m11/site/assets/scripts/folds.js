// Un lien vers un titre replié ouvre son pli. Le thème ouvre déjà ceux qui contiennent la cible.

function unfold() {
  const fold = document.getElementById(location.hash.slice(1))?.nextElementSibling;
  if (fold?.matches("details.plus-loin")) fold.open = true;
}

unfold();
addEventListener("hashchange", unfold);
