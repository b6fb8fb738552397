// Classe les passages : d’abord celui qui enseigne le terme demandé, puis ceux qui ont le plus de mots
// de la question, et à égalité les plus pertinents.

import { stems } from "../words.js";
import { excerpt, marked } from "./excerpt.js";
import { understood } from "./spelling.js";

const TITLE = 2.5; // un mot du titre, quand ceux du texte pèsent au plus 1
const PAGE_TITLE = 0.2;
const PARTIAL = 0.5; // un mot qui ne fait que commencer comme celui de la question
const USUAL_LENGTH = 150;

const phrase = (list) => ` ${list.join(" ")} `;

function read(pages) {
  const all = pages.flatMap(({ menu, boost, passages }) =>
    passages.map((passage) => ({ ...passage, menu, boost, page: passages[0], names: new Map() })),
  );
  for (const passage of all) {
    const opening = passage.location === passage.page.location;
    if (opening) passage.names.set(phrase(stems(passage.title)), 1);
    // Ce qui est numéroté répond aussi à « leçon 4 » ou à « exercice 3 ».
    const [kind, heading] = opening ? ["leçon", passage.menu] : [passage.page.title, passage.title];
    if (/^\d+\.\s/.test(heading)) passage.names.set(phrase(stems(`${kind} ${parseInt(heading, 10)}`)), 1);
    if (passage.taught === null) continue;
    // Le titre d’un terme de glossaire énumère ses noms.
    const lesson = all.find((other) => passage.taught && other.location === passage.taught);
    for (const name of passage.title.split(/[,·]/).map(stems).map(phrase)) {
      passage.names.set(name, 1);
      lesson?.names.set(name, 2);
    }
  }
  for (const passage of all) {
    const [title, text] = [stems(passage.title), stems(passage.text)];
    const damping = 0.5 + text.length / USUAL_LENGTH;
    const counts = new Map();
    for (const stem of text) counts.set(stem, (counts.get(stem) ?? 0) + 1);
    passage.weights = new Map([...counts].map(([stem, count]) => [stem, count / (count + damping)]));
    const add = (weight) => (stem) => passage.weights.set(stem, (passage.weights.get(stem) ?? 0) + weight);
    new Set(title).forEach(add(TITLE));
    new Set([...passage.names.keys()].join("").match(/\S+/g)).forEach(add(1));
    new Set(stems(passage.page.title)).forEach(add(PAGE_TITLE));
    passage.flow = [phrase(title), phrase(text), ...passage.names.keys()].join();
  }
  return all;
}

function rank(passages, asked) {
  const hits = passages.map((passage) => ({ passage, terms: {}, held: 0, relevance: 0 }));
  for (const { typed, stem, accepted } of asked) {
    const weights = passages.map(({ weights }) =>
      Math.max(0, ...accepted.map((form) => (weights.get(form) ?? 0) * (form === stem ? 1 : PARTIAL))),
    );
    const rarity = Math.log(1 + passages.length / (1 + weights.filter(Boolean).length));
    hits.forEach((hit, k) => {
      hit.terms[typed] = weights[k] > 0;
      if (weights[k] > 0) hit.held++;
      hit.relevance += rarity * weights[k];
    });
  }
  const whole = phrase(asked.map((word) => word.stem));
  for (const hit of hits) {
    const { names, flow, boost } = hit.passage;
    const relevance = hit.relevance * boost * (flow.includes(whole) ? 2 : 1);
    hit.order = [names.get(whole) ?? 0, hit.held, relevance];
  }
  const before = (a, b) => a.order.map((value, k) => b.order[k] - value).find(Boolean) ?? 0;
  return hits.filter((hit) => hit.held).sort(before);
}

/** Rend la fonction de recherche. Ses résultats sont ceux qu’attend le thème : par page, le meilleur d’abord. */
export function searcher(pages) {
  const passages = read(pages);
  const vocabulary = new Map();
  for (const { weights } of passages) {
    for (const stem of weights.keys()) vocabulary.set(stem, (vocabulary.get(stem) ?? 0) + 1);
  }
  const isPhrase = (list) => passages.some(({ flow }) => flow.includes(phrase(list)));
  return (query) => {
    const asked = understood(query, vocabulary, isPhrase);
    const wanted = new Set(asked.flatMap((word) => word.accepted));
    const groups = new Map();
    rank(passages, asked).forEach(({ passage: { page, location, title, text }, terms }, place) => {
      if (!groups.has(page)) groups.set(page, []);
      const shown = { title: marked(title, wanted), text: excerpt(text, wanted) };
      groups.get(page).push({ location, ...shown, terms, score: passages.length - place });
    });
    return [...groups].map(([{ location, title }, found]) =>
      found.some((item) => item.location === location)
        ? found
        : [...found, { location, title: marked(title, wanted), text: "", terms: {}, score: 0 }],
    );
  };
}
