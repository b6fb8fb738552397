// Les gestes d’un explorateur. Un doigt qui fait défiler la page n’y déplace rien.

const SLOP = 4;
// La moitié du bouton d’un curseur natif, qui s’arrête avant les bouts de sa piste.
const THUMB = 8;

// Appelle `moved(dx, dy)` à mesure que le pointeur s’écarte de l’appui `press`, jusqu’à ce qu’il se lève.
// Avec `sideways`, un doigt ne compte que s’il part à l’horizontale.
export function followDrag(press, sideways, moved) {
  if (press.button !== 0) return;
  const { target, pointerId } = press;
  let dragging = !sideways || press.pointerType === "mouse";
  target.setPointerCapture(pointerId);
  target.onpointermove = (event) => {
    if (event.pointerId !== pointerId || !target.hasPointerCapture(pointerId)) return;
    const dx = event.clientX - press.clientX;
    const dy = event.clientY - press.clientY;
    dragging ||= Math.abs(dx) > SLOP + Math.abs(dy);
    if (dragging) moved(dx, dy);
  };
}

// Un curseur natif saute sous le doigt qui fait défiler la page. Sur un écran tactile, c’est donc son
// étiquette qui reçoit le geste, et ne le transmet que s’il est horizontal, ou si c’est une tape.
export function followSlide(label, slider, update) {
  function slideTo(x) {
    const { left, width } = slider.getBoundingClientRect();
    slider.value = Math.round(((x - left - THUMB) / (width - 2 * THUMB)) * slider.max);
    update();
  }
  label.onpointerdown = (press) => {
    label.onpointerup = null;
    if (press.target !== label || press.button !== 0) return;
    followDrag(press, true, (dx) => slideTo(press.clientX + dx));
    label.onpointerup = ({ pointerId, clientX, clientY }) => {
      if (label.hasPointerCapture(pointerId) && Math.abs(clientY - press.clientY) < 2 * SLOP) slideTo(clientX);
    };
  };
  // Firefox fait suivre la molette à un curseur qui a le focus.
  slider.addEventListener("wheel", () => slider.blur(), { passive: true });
}
