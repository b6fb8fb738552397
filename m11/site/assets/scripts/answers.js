// Les cases de réponse. Valeurs, messages et écriture des nombres viennent de leur clé ; rien ne quitte ce navigateur.

import { entries, onChange, pagePath, parsed, write } from "./storage.js";

function read(text, key) {
  let plain = text.toLowerCase();
  for (const [pattern, replacement] of key.rewrites) plain = plain.replace(new RegExp(pattern, "g"), replacement);
  const [, numerator, denominator = 1] = plain.normalize("NFKC").match(key.number) ?? [];
  return numerator / denominator;
}

const off = (values, reference, tolerance) =>
  values.map((value, k) => Math.abs(value - reference[k]) > tolerance * (1 + 1e-9));

// Vrai si `value` est `exact` arrondi à une décimale au moins.
function isRounding(value, exact) {
  const endsAt = (scale) =>
    Math.abs(value * scale - Math.round(value * scale)) < 1e-6 && Math.abs(value - exact) * scale < 0.501;
  return !Number.isInteger(value) && [1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7].some(endsAt);
}

function diagnose(values, wrong, key) {
  const names = key.fields.filter((_, k) => wrong[k]).map((field) => `« ${field} »`);
  const where = key.fields.length > 1 ? `${key.replies.fields.replace("{}", names.join(", "))} ` : "";
  const known = Object.values(key.mistakes).find((one) => !off(values, one.values, one.tolerance).includes(true));
  const rounded = values.every((value, k) => !wrong[k] || isRounding(value, key.answer[k]));
  return where + (known?.hint ?? (rounded ? key.replies.few_digits : key.hint));
}

// Renvoie le verdict, son explication et, pour chaque case, si elle est en cause.
function judge(texts, key) {
  const empty = texts.map((text) => !text);
  if (empty.includes(true))
    return ["untried", empty.includes(false) ? "Il reste une case vide." : "Écris ta réponse.", empty];
  const values = texts.map((text) => read(text, key));
  const unreadable = values.map((value) => !Number.isFinite(value));
  const culprit = texts[unreadable.indexOf(true)];
  if (culprit) return ["unreadable", key.replies.no_number.replace("{}", () => culprit.slice(0, 40)), unreadable];
  const wrong = off(values, key.answer, key.tolerance);
  return wrong.includes(true) ? ["wrong", diagnose(values, wrong, key), wrong] : ["right", "", wrong];
}

for (const form of document.querySelectorAll(".answer")) {
  const key = JSON.parse(form.dataset.key);
  const inputs = [...form.querySelectorAll("input")];
  const name = `m11-answer ${pagePath()} ${key.exercise}`;

  // Seule la saisie est gardée : l’avis se refait, avec la clé du jour.
  function show() {
    const { texts = [], submitted } = parsed(entries().get(name)) ?? {};
    for (const [k, input] of inputs.entries()) {
      if (input.value !== (texts[k] ?? "")) input.value = texts[k] ?? "";
    }
    const typed = inputs.map((input) => input.value.trim());
    const [status, why, faulty] = submitted ? judge(typed, key) : ["", "", []];
    const message = `${key.openings[status] ?? ""} ${why}`.trim().replace(/ (?=[:;!?»])|(?<=«) /g, "\u00a0");
    form.dataset.status = status;
    form.querySelector("[role=status]").textContent = message;
    for (const [k, input] of inputs.entries()) input.setAttribute("aria-invalid", Boolean(faulty[k]));
  }

  function keep(submitted) {
    write(name, { texts: inputs.map((input) => input.value), submitted });
    show();
  }

  form.addEventListener("input", () => keep(false));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    keep(true);
  });
  onChange(show);
  show();
}
