// La bulle qui s’ouvre à côté d’un mot. Il n’y en a qu’une ; Échap, un autre toucher ou un défilement la ferment.

import { element } from "./dom.js";

const [MARGIN, DRIFT, GRACE] = [8, 4, 250];

const bubble = element("div", { id: "m11-bubble", className: "bubble", role: "note" });
let owner, height, pinned, leaving;

export function close() {
  if (!owner) return;
  if (bubble.contains(document.activeElement)) owner.focus({ preventScroll: true });
  owner.setAttribute("aria-expanded", false);
  owner.removeAttribute("aria-describedby");
  bubble.remove();
  owner = undefined;
}

function open(control, content, pin) {
  close();
  clearTimeout(leaving); // la souris arrive sur le mot juste avant qu’il ait sa bulle
  [owner, pinned, height] = [control, pin, control.getBoundingClientRect().top];
  owner.setAttribute("aria-expanded", true);
  owner.setAttribute("aria-describedby", bubble.id);
  owner.after(bubble); // ses liens viennent ainsi juste après lui au clavier
  bubble.replaceChildren(...content);
  place(owner.getBoundingClientRect());
}

function place({ top, bottom, left, width }) {
  const [above, below] = [top - 2 * MARGIN, innerHeight - bottom - 2 * MARGIN];
  Object.assign(bubble.style, { left: 0, maxHeight: "none" });
  const under = bubble.offsetHeight <= below || below > above;
  bubble.style.maxHeight = `${under ? below : above}px`;
  const furthest = document.documentElement.clientWidth - bubble.offsetWidth - MARGIN;
  bubble.style.left = `${Math.max(MARGIN, Math.min(left + (width - bubble.offsetWidth) / 2, furthest))}px`;
  bubble.style.top = `${under ? bottom + MARGIN : top - MARGIN - bubble.offsetHeight}px`;
}

/** Fait d’un élément le bouton d’une bulle, dont `content()` donne les nœuds, jusqu’à l’arrêt de `signal`. */
export function attach(control, content, { hover = false, signal } = {}) {
  for (const [name, value] of Object.entries({ role: "button", tabindex: 0, "aria-expanded": false })) {
    if (control.hasAttribute(name)) continue;
    control.setAttribute(name, value);
    signal?.addEventListener("abort", () => control.removeAttribute(name));
  }

  const on = (type, listener) => control.addEventListener(type, listener, { signal });
  const toggle = (event) => {
    event.preventDefault();
    if (owner === control && pinned) close();
    else open(control, content(), true);
  };
  on("click", (event) => event.target.closest("a[href]") || toggle(event));
  on("keydown", (event) => event.target === control && ["Enter", " "].includes(event.key) && toggle(event));
  on("pointerenter", ({ pointerType }) => {
    const busy = owner && pinned;
    if (hover && pointerType === "mouse" && !busy) open(control, content(), false);
  });
}

const inside = ({ target }) => owner?.contains(target) || bubble.contains(target);

addEventListener("keydown", (event) => event.key === "Escape" && close());
addEventListener("resize", close);
addEventListener(
  "scroll",
  () => owner && Math.abs(owner.getBoundingClientRect().top - height) > DRIFT && close(),
  true,
);
for (const type of ["pointerdown", "focusin"]) document.addEventListener(type, (event) => inside(event) || close());
document.addEventListener("pointerover", (event) => {
  clearTimeout(leaving);
  if (!inside(event)) leaving = setTimeout(() => pinned || close(), GRACE);
});
