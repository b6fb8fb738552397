// Anime un explorateur : la page en montre déjà la scène d’ouverture, les commandes la redessinent.

import { offerFullScreen } from "./full-screen.js";
import { followDrag, followSlide } from "./gestures.js";
import { layOut, measure } from "./scene-layout.js";
import { markup, readoutMarkup } from "./scene-svg.js";
import { compose, escaped, number } from "./scene.js";

export async function mount(form) {
  const { draw } = await import(new URL(form.dataset.explorer, location.href));
  const setting = JSON.parse(form.querySelector("script").textContent);
  const frames = form.querySelectorAll(".plot > div");
  const status = form.querySelector("[role=status]");
  let message;

  function update() {
    const ranks = setting.controls.map(({ key }) => Number(form.elements[key].value));
    const scene = compose(draw, setting, ranks);
    for (const slider of form.querySelectorAll("[type=range]")) {
      slider.previousElementSibling.textContent = number(scene.value[slider.name]);
      slider.setAttribute("aria-valuetext", number(scene.value[slider.name]));
    }
    scene.plots.forEach((plot, k) => {
      const { offsetWidth: width, offsetHeight: height } = frames[k];
      // Un repère caché, dans un volet fermé par exemple, sera dessiné quand il aura une taille.
      if (width)
        frames[k].firstElementChild.innerHTML = markup(layOut(plot, { ...measure(plot.frame), width, height }));
      showHandles(frames[k], plot, move);
    });
    // Un lecteur d’écran relit le message à chaque écriture : on ne l’écrit que s’il change.
    if (message !== scene.message) status.innerHTML = escaped(scene.message);
    message = scene.message;
    form.querySelector("dl").innerHTML = readoutMarkup(scene.readout);
  }

  // Place chaque curseur nommé sur sa valeur la plus proche.
  function move(targets) {
    for (const { key, values } of setting.controls.filter(({ key }) => key in targets)) {
      const gaps = values.map((value) => Math.abs(value - targets[key]));
      form.elements[key].value = gaps.indexOf(Math.min(...gaps));
    }
    update();
  }

  keepForPaper(form);
  offerFullScreen(form, form.querySelector(".enlarge"));
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // L’événement précède la remise à zéro des commandes.
  form.addEventListener("reset", () => requestAnimationFrame(update));
  for (const label of form.querySelectorAll(".slider")) followSlide(label, label.querySelector("input"), update);
  new ResizeObserver(update).observe(form.querySelector(".panels"));
  update();
  for (const fieldset of form.querySelectorAll("fieldset")) fieldset.disabled = false;
}

// La légende décrit la scène d’ouverture : c’est sa copie qui s’imprime, quoi que le lecteur ait bougé.
function keepForPaper(form) {
  const copy = document.createElement("div");
  copy.className = "explorer on-paper";
  for (const part of form.querySelectorAll(".panels, .message, .settings, dl")) copy.append(part.cloneNode(true));
  form.classList.add("on-screen");
  form.after(copy);
}

// Les poignées survivent d’un dessin à l’autre : les remplacer interromprait un glissement.
function showHandles(frame, plot, move) {
  const wanted = plot.shapes.filter(({ kind }) => kind === "handle");
  for (const extra of [...frame.children].slice(wanted.length + 1)) extra.remove();
  wanted.forEach(({ points, color, move: targets }, k) => {
    const handle = frame.children[k + 1] ?? frame.appendChild(document.createElement("span"));
    const [x, y] = plot.share(points[0]);
    const aim = (shares) => targets(plot.locate(shares));
    const sideways = JSON.stringify(aim([x, 0.1])) === JSON.stringify(aim([x, 0.8]));
    handle.className = sideways ? "handle sideways" : "handle";
    handle.style.cssText = `left: ${100 * x}%; bottom: ${100 * y}%; color: var(--${color})`;
    handle.onpointerdown = (press) => {
      const { width, height } = frame.getBoundingClientRect();
      followDrag(press, sideways, (dx, dy) => move(aim([x + dx / width, y - dy / height])));
    };
  });
}
