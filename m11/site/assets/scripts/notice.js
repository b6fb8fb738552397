// Ce qu’un clic va télécharger, et d’où : le lecteur le sait avant de cliquer.

import { element } from "./dom.js";
import { runtime } from "./settings.js";

// Les poids de la distribution officielle, petites dépendances comprises.
const PARTS = [
  { name: "Python", megabytes: 7 },
  { name: "numpy", megabytes: 3, for: ["numpy", "m11", "scipy", "sklearn", "matplotlib", "pandas"] },
  { name: "scipy", megabytes: 14, for: ["scipy", "sklearn"] },
  { name: "scikit-learn", megabytes: 4.4, for: ["sklearn"] },
  { name: "matplotlib", megabytes: 10, for: ["matplotlib"] },
  { name: "pandas", for: ["pandas"] },
];
const list = new Intl.ListFormat("fr");
const notices = new Map();
let loaded = [];

function rewrite() {
  for (const [notice, packages] of notices) {
    const wanted = packages();
    const parts = PARTS.filter((part) => !part.for || part.for.some((name) => wanted.includes(name)));
    const missing = parts.filter(({ name }) => !loaded.includes(name));
    const total = Math.round(missing.reduce((sum, { megabytes = 0 }) => sum + megabytes, 0));
    const size = missing.every(({ megabytes }) => megabytes) ? `≈\u00a0${total}` : `plus de ${total || 1}`;
    const names = list.format(missing.map(({ name }) => name));
    notice.textContent = missing.length ? `Télécharge ${names} (${size}\u00a0Mo) depuis ${new URL(runtime).host}.` : "";
  }
}

// `packages` donne les paquets que le code importe, au moment où on les lui demande.
export function downloadNotice(packages = () => ["numpy"]) {
  const notice = element("small", { id: `notice-${notices.size + 1}`, className: "download-notice" });
  notices.set(notice, packages);
  rewrite();
  return notice;
}

export function noteLoaded(names) {
  loaded = names;
  rewrite();
}

addEventListener("edit", rewrite);
