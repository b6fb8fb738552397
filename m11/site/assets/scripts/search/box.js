// Ce qui manque à la boîte de recherche du thème.

const box = document.querySelector(".md-search");

// Il ne cherche qu’au relâchement d’une touche : un texte collé ou dicté n’en produit pas.
box?.addEventListener("input", ({ target }) => target.dispatchEvent(new KeyboardEvent("keyup")));

// Sur un téléphone, il fige la page sous la recherche, puis la remet où elle était, même si un résultat l’a déplacée.
// On la libère donc avant de suivre le lien.
box?.addEventListener("click", ({ target }) => {
  const { body } = document;
  if (!target.closest("a") || !body.hasAttribute("data-md-scrolllock")) return;
  const position = -parseInt(body.style.top, 10);
  body.removeAttribute("data-md-scrolllock");
  body.style.top = "";
  scrollTo(0, position);
});
