// Remplace le worker de recherche du thème, dont il parle le protocole. Chaque page le démarre :
// il ne charge donc le moteur et l’index qu’à la première question.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3];
const FOLDER = new URL("../../../search/", location);
let engine, latest;

async function load() {
  const index = await fetch(new URL("passages.json", FOLDER));
  if (!self.searcher) importScripts(new URL("engine.js", FOLDER));
  return self.searcher(await index.json());
}

async function results(query) {
  if (!query) return [];
  try {
    engine ??= load();
    const search = await engine;
    await new Promise((resume) => setTimeout(resume)); // laisse arriver les lettres déjà tapées
    return query === latest ? search(query) : [];
  } catch {
    engine = undefined; // le réseau a manqué : la prochaine lettre réessaie
    const title = "La recherche n’a pas pu se charger. Vérifie ta connexion, puis tape une lettre.";
    return [[{ location: "", title, text: "", score: 0, terms: {} }]];
  }
}

self.onmessage = async ({ data: { type, data: query } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type !== QUERY) return;
  latest = query;
  const items = await results(query);
  if (query === latest) postMessage({ type: RESULT, data: { items } });
};
