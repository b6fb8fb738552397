// Ce que le navigateur garde du travail du lecteur. S’il refuse, tout tient en mémoire jusqu’au rechargement.

const unsaved = new Map();

export const pagePath = (path = location.pathname) => path.replace(/index\.html$/, "");

export function entries() {
  try {
    return new Map([...Object.entries(localStorage), ...unsaved]);
  } catch {
    return new Map(unsaved);
  }
}

export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

// Dit si le navigateur a accepté.
export function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
    unsaved.delete(key);
    return true;
  } catch {
    unsaved.set(key, text);
    return false;
  }
}

export function remove(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {
    // Rien n’y avait été écrit.
  }
}

// Un autre onglet a écrit, ou la page revient par « Précédent » telle qu’on l’avait quittée.
export function onChange(refresh) {
  addEventListener("storage", refresh);
  addEventListener("pageshow", ({ persisted }) => persisted && refresh());
}
