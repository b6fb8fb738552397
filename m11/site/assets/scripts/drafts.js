// Rend à chaque bloc le code du lecteur, même si le cours a changé depuis.
//
// Un brouillon retient `code`, la place de son bloc (`section` et `rank`), le texte publié dont il est parti
// (`original`) et la page où il a été écrit (`on`). `shelved` marque celui que « Rétablir » a mis de côté.

import { root } from "./settings.js";
import { entries, pagePath, parsed, remove, write } from "./storage.js";

const PREFIX = "m11-code ";
// La version 0.2 rangeait le code sous sa page, son rang parmi les blocs identiques et son texte publié.
const FORMER_KEY = /^m11 (\S+) (\d+) (.*)$/s;
const LIKELY = 0.5;
const here = pagePath();
const pageOf = (section) => section.split("#")[0];
const folderOf = (page) => page.replace(/[^/]+\/$/, "");

// Le point de départ et la solution d’un exercice se reconnaissent à leur appel du correcteur.
function exerciseOf(original) {
  const number = original.match(/^check\((\d+),/m)?.[1];
  return number && `${number} ${original.includes("...") ? "starter" : "solution"}`;
}

function allDrafts() {
  const drafts = [];
  for (const [key, text] of [...entries()].sort()) {
    const [former, path, twin, original] = key.match(FORMER_KEY) ?? [];
    if (former) drafts.push({ key, code: text, original, on: pagePath(path), twin: Number(twin) });
    else if (key.startsWith(PREFIX) && parsed(text)?.section) drafts.push({ ...parsed(text), key });
  }
  return drafts;
}

function concerns(draft, block) {
  if (draft.section) return pageOf(draft.section) === pageOf(block.section);
  if (draft.on === here || draft.on === pageOf(block.section)) return true;
  // La version 0.2 séparait les réponses de la page des exercices et celles de sa voisine, le carnet.
  const beside = draft.on.startsWith(new URL(root).pathname) && folderOf(draft.on) === folderOf(here);
  return beside && exerciseOf(draft.original) && exerciseOf(draft.original) === exerciseOf(block.original);
}

// La part, de 0 à 1, des paires de mots voisins que deux codes ont en commun, sans leurs commentaires.
function likeness(one, other) {
  const pairs = (code) => {
    const words = code.replace(/#.*/g, "").match(/[\p{L}\d_]+/gu) ?? [];
    return new Set(words.map((word, k) => `${words[k - 1]} ${word}`));
  };
  const [first, second] = [pairs(one), pairs(other)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size || 1);
}

// La même place suffit, ou un texte à moitié semblable ; la même section compte pour moitié.
function score(draft, block) {
  const [theirs, ours] = [exerciseOf(draft.original), exerciseOf(block.original)];
  if (!concerns(draft, block) || (theirs && ours && theirs !== ours)) return 0;
  let total = likeness(draft.original, block.original);
  if (theirs && theirs === ours) total += 1;
  if (draft.original === block.original) total += draft.twin === block.twin ? 2 : 1;
  if (draft.section === block.section) total += draft.rank === block.rank ? LIKELY : LIKELY / 2;
  return total;
}

// Donne les prétendants de chaque bloc, le meilleur d’abord, et les brouillons de cette page qui n’ont plus de bloc.
function claims(blocks) {
  const claimants = new Map(blocks.map((block) => [block, []]));
  const homeless = [];
  for (const draft of allDrafts()) {
    const scores = blocks.map((block) => score(draft, block));
    const best = Math.max(...scores);
    if (best >= LIKELY) claimants.get(blocks[scores.indexOf(best)]).push({ ...draft, score: best });
    else if (draft.on === here) homeless.push(draft);
  }
  const recent = (draft) => Number("section" in draft);
  const local = (draft) => Number(draft.on === here);
  for (const drafts of claimants.values()) {
    drafts.sort((a, b) => recent(b) - recent(a) || b.score - a.score || local(b) - local(a));
  }
  return { claimants, homeless };
}

// Rend le brouillon tel qu’il est rangé ; `refused` dit que le navigateur n’en a pas voulu.
export function save(block, { key, code, original, shelved }) {
  const draft = { section: block.section, rank: block.rank, on: here, original, code, shelved };
  const own = key?.startsWith(PREFIX) ? key : `${PREFIX}${block.section} ${crypto.getRandomValues(new Uint32Array(1))}`;
  const refused = !write(own, draft);
  if (key && key !== own && !refused) remove(key);
  return { ...draft, key: own, refused };
}

// À l’ouverture de la page : note où chaque brouillon a retrouvé son bloc, et efface ses doubles.
export function settle(blocks) {
  for (const [block, [draft, ...others]] of claims(blocks).claimants) {
    if (!draft || save(block, draft).refused) continue;
    for (const other of others) if (other.code === draft.code) remove(other.key);
  }
}

// Donne le brouillon de chaque bloc, puis tous les autres, que le lecteur doit encore pouvoir lire.
export function distribute(blocks) {
  const { claimants, homeless } = claims(blocks);
  const beaten = [...claimants.values()].flatMap(([draft, ...others]) =>
    others.filter(({ code }) => code !== draft.code),
  );
  return {
    drafts: blocks.map((block) => claimants.get(block)[0]),
    leftovers: [...homeless, ...beaten].filter(({ shelved }) => !shelved),
  };
}
