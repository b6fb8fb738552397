// Un explorateur en plein écran. Il passe dans un dialogue qui couvre la fenêtre : l’iPhone n’offre rien de plus.

// Sur un écran plus grand que celui-ci, tout grossit, textes compris.
const WIDTH = 720;
const HEIGHT = 480;

export function offerFullScreen(form, button) {
  const dialog = document.createElement("dialog");
  const holder = form.parentElement;
  const invitation = button.textContent;
  dialog.className = "full-screen";
  dialog.setAttribute("aria-label", "Explorateur en plein écran");

  function fit() {
    const zoom = Math.max(1, Math.min(innerWidth / WIDTH, innerHeight / HEIGHT));
    dialog.style.cssText = `--zoom: ${zoom}`;
    // Un grand écran montre aussi les autres commandes et le relevé.
    if (zoom > 1)
      dialog.style.setProperty("--rest", `${form.offsetHeight - form.querySelector(".panels").offsetHeight}px`);
  }

  function leaveWithBrowser() {
    if (!document.fullscreenElement) dialog.close();
  }

  async function enter() {
    // Si le navigateur refuse, le dialogue suffit.
    if (document.fullscreenEnabled) await document.documentElement.requestFullscreen().catch(() => {});
    if (dialog.open) return;
    holder.style.minHeight = `${holder.offsetHeight}px`;
    form.before(dialog);
    dialog.append(form);
    button.textContent = "Quitter le plein écran";
    dialog.showModal();
    fit();
    addEventListener("resize", fit);
    document.addEventListener("fullscreenchange", leaveWithBrowser);
  }

  dialog.addEventListener("close", async () => {
    removeEventListener("resize", fit);
    document.removeEventListener("fullscreenchange", leaveWithBrowser);
    dialog.replaceWith(form);
    holder.style.minHeight = "";
    button.textContent = invitation;
    if (document.fullscreenElement) await document.exitFullscreen();
    // Si le téléphone a tourné entre-temps, la page a bougé derrière le dialogue.
    form.scrollIntoView({ block: "nearest" });
    button.focus({ preventScroll: true });
  });
  button.addEventListener("click", () => (dialog.open ? dialog.close() : enter()));
}
