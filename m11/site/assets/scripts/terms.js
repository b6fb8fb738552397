// Souligne la première apparition de chaque terme du glossaire, et ouvre sa définition dans une bulle.

import { attach } from "./bubble.js";
import { element } from "./dom.js";
import { words } from "./words.js";

const QUIET = `a, code, pre, textarea, script, style, svg, math, form, button, label, legend, summary, th, h1, h2, h3, h4,
  .admonition-title, .check, [data-checks], [lang=en], .verified, .proof-switch, [data-runnable]`;
const FOLDED = "details, .question"; // y rencontrer un terme ne dispense pas de l’expliquer dans la page

/** Chaque nom en gras du glossaire, les plus longs d’abord. */
async function read(address) {
  const glossary = new DOMParser().parseFromString(await (await fetch(address)).text(), "text/html");
  for (const link of glossary.querySelectorAll("article dd a")) link.href = new URL(link.getAttribute("href"), address);
  return [...glossary.querySelectorAll("article dt strong")]
    .map((name) => ({ name, entry: name.closest("dt"), stems: words(name.textContent).map((word) => word.stem) }))
    .sort((a, b) => b.stems.length - a.stems.length);
}

function definition({ name, entry }) {
  const english = entry.querySelector("em")?.textContent.split(",")[0];
  const translation = english ? [" · ", element("em", { lang: "en" }, english)] : [];
  const text = entry.nextElementSibling.cloneNode(true).childNodes;
  return [element("p", {}, name.cloneNode(true), ...translation), element("p", {}, ...text)];
}

function* occurrences(text, terms) {
  const found = words(text);
  for (let k = 0; k < found.length; k++) {
    const term = terms.find(({ stems }) => stems.every((stem, j) => stem === found[k + j]?.stem));
    if (!term) continue;
    const [{ start }, { end }] = [found[k], found[k + term.stems.length - 1]];
    if (/[,.;:()]/.test(text.slice(start, end))) continue;
    yield { term, start, end };
    k += term.stems.length - 1;
  }
}

function underline(article, terms) {
  const explained = new Map([[article, new Set()]]);
  const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
  const firsts = [];
  for (let node; (node = walker.nextNode()); ) {
    if (node.parentElement.closest(QUIET)) continue;
    const scope = node.parentElement.closest(FOLDED) ?? article;
    if (!explained.has(scope)) explained.set(scope, new Set(explained.get(article)));
    for (const one of occurrences(node.data, terms)) {
      if (!explained.get(scope).has(one.term.entry)) firsts.push({ node, ...one });
      explained.get(scope).add(one.term.entry);
    }
  }
  // Par la fin : découper un nœud ne déplace pas ce qui précède.
  for (const { node, term, start, end } of firsts.reverse()) {
    const [range, mark] = [new Range(), element("span", { className: "term" })];
    range.setStart(node, start);
    range.setEnd(node, end);
    range.surroundContents(mark);
    attach(mark, () => definition(term), { hover: true });
  }
}

underline(document.querySelector(".md-content article"), await read(document.querySelector("link[rel=glossary]").href));
