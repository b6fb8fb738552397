// Relie les commandes d’un explorateur à son dessin et à son relevé.

import { number } from "./draw.js";

export function mount(form, { draw }) {
  const data = JSON.parse(form.querySelector("script").textContent);
  const svg = form.querySelector("svg");
  const status = form.querySelector("[role=status]");

  // Place chaque curseur nommé sur sa valeur la plus proche.
  function move(targets) {
    for (const [key, target] of Object.entries(targets)) {
      const gaps = data.sliders[key].map((value) => Math.abs(value - target));
      form.elements[key].value = gaps.indexOf(Math.min(...gaps));
    }
    update();
  }

  function update() {
    const index = { choice: Number(form.elements.choice?.value) };
    const value = {};
    for (const [key, values] of Object.entries(data.sliders)) {
      index[key] = form.elements[key].valueAsNumber;
      value[key] = values[index[key]];
      form.elements[key].setAttribute("aria-valuetext", number(value[key]));
      form.querySelector(`[data-value="${key}"]`).textContent = number(value[key]);
    }
    const { message, readout } = draw(svg, data, { index, value, move });
    if (status.textContent !== message) status.textContent = message;
    for (const cell of form.querySelectorAll("[data-readout]")) cell.textContent = readout[cell.dataset.readout];
  }

  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // L’événement précède la remise à zéro des commandes.
  form.addEventListener("reset", () => requestAnimationFrame(update));
  update();
}
