// Des mots tapés à ceux du cours. `vocabulary` donne, pour chacun de ceux-ci, le nombre de passages qui l’emploient.

import { keywords, stems } from "../words.js";

const [ONE_TYPO, TYPO_IN_A_START, TWO_TYPOS] = [4, 6, 8]; // longueurs à partir desquelles on les corrige

/** Le nombre de lettres à ajouter, ôter, changer ou permuter pour faire de `typed` chaque début de `word`. */
function distances(typed, word) {
  const table = [Array.from({ length: word.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= typed.length; i++) {
    const row = [i];
    for (let j = 1; j <= word.length; j++) {
      const change = typed[i - 1] === word[j - 1] ? 0 : 1;
      row[j] = Math.min(table[i - 1][j] + 1, row[j - 1] + 1, table[i - 1][j - 1] + change);
      const swapped = i > 1 && j > 1 && typed[i - 1] === word[j - 2] && typed[i - 2] === word[j - 1];
      if (swapped) row[j] = Math.min(row[j], table[i - 2][j - 2] + 1);
    }
    table.push(row);
  }
  return table.at(-1);
}

/** Le mot le plus proche, entier ou commencé ; à égalité, le plus courant. */
function corrected(stem, vocabulary) {
  if (stem.length < ONE_TYPO || /\d/.test(stem)) return undefined;
  const candidates = [];
  for (const [word, uses] of vocabulary) {
    const typos = distances(stem, word);
    if (typos.at(-1) === 1) candidates.push({ word, uses, cost: 1 });
    else if (stem.length >= TYPO_IN_A_START && typos.includes(1)) candidates.push({ word, uses, cost: 2 });
    else if (stem.length >= TWO_TYPOS && typos.at(-1) === 2) candidates.push({ word, uses, cost: 2 });
  }
  return candidates.sort((a, b) => a.cost - b.cost || b.uses - a.uses)[0]?.word;
}

/** Les deux mots d’une expression du cours, tapés sans leur espace. */
function unglued(stem, isPhrase) {
  for (let cut = 2; cut < stem.length; cut++) {
    const pair = stems(`${stem.slice(0, cut)} ${stem.slice(cut)}`);
    if (pair.length === 2 && isPhrase(pair)) return pair;
  }
}

/** Les mots du cours qui répondent à `stem` : « grad » vaut pour « gradient », mais « point » pas pour « pointe ». */
function forms(stem, vocabulary) {
  const all = [...vocabulary.keys()];
  // Un mot long vaut pour sa famille : « régulariser » pour « régularis… ».
  if (/^\D{8,}$/.test(stem)) return all.filter((word) => word.startsWith(stem.slice(0, -2)));
  if (stem.length < 3 && vocabulary.has(stem)) return [stem];
  const uses = vocabulary.get(stem) ?? 0;
  return all.filter((word) => word === stem || (word.startsWith(stem) && vocabulary.get(word) > uses));
}

/** Les mots d’une question, chacun avec ses formes acceptées. Seul un mot que le cours ignore est corrigé. */
export function understood(query, vocabulary, isPhrase) {
  const word = (typed, stem) => ({ typed, stem, accepted: forms(stem, vocabulary) });
  return keywords(query).flatMap(({ stem, start, end }) => {
    const known = [...vocabulary.keys()].some((other) => other.startsWith(stem));
    if (known) return word(query.slice(start, end), stem);
    const pair = unglued(stem, isPhrase);
    if (pair) return pair.map((half) => word(half, half));
    return word(query.slice(start, end), corrected(stem, vocabulary) ?? stem);
  });
}
