// Les mots d’un texte français, ramenés à une forme où accents, majuscules et pluriels ne comptent plus.

const WORD = /\d+(?:[.,]\d+)+|[\p{L}\p{N}][\p{L}\p{N}\p{M}]*/gu;
const ELIDED = /^(?:[cdjlmnst]|qu)['’]/i;
const GREEK = new Map(
  Object.entries({ α: "alpha", β: "beta", ε: "epsilon", η: "eta", θ: "theta", λ: "lambda", μ: "mu", σ: "sigma" }),
);
const SMALL = new Set(
  `a au aux avec ce ces cet cette comment dans de des du elle en entre est et il je la le les leur ne on ou par pas pour
  pourquoi que quel quelle qui quoi sa se ses son sont sur ta tes ton tu un une y and of the`.split(/\s+/),
);

function plain(word) {
  const unaccented = word.normalize("NFKD").replace(/\p{M}/gu, "");
  return unaccented.toLowerCase().replace("œ", "oe").replace(",", ".");
}

function singular(word) {
  return word
    .replace(/([^e])aux$/, "$1al")
    .replace(/(...)s$/, "$1")
    .replace(/ux$/, "u")
    .replace(/euse$/, "eu");
}

const seen = new Map(); // les mêmes mots reviennent sans cesse

function reduced(word) {
  if (!seen.has(word)) {
    const form = plain(word);
    seen.set(word, { stem: GREEK.get(form) ?? singular(form), listed: SMALL.has(form) });
  }
  return seen.get(word);
}

/** Chaque mot, avec sa forme (`stem`) et sa place ; `small` signale un article, une préposition… */
export function words(text) {
  return [...text.matchAll(WORD)].map(({ 0: word, index: start }) => {
    const { stem, listed } = reduced(word);
    const small = listed || ELIDED.test(text.slice(start, start + 3));
    return { stem, small, start, end: start + word.length };
  });
}

export const keywords = (text) => words(text).filter((word) => !word.small);
export const stems = (text) => keywords(text).map((word) => word.stem);
