// Les cases de réponse. Valeurs, messages et écriture des nombres viennent de leur clé ; rien ne quitte la page.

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
  if (empty.includes(true)) return ["untried", empty.includes(false) ? "Il reste une case vide." : "Écris ta réponse.", empty];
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
  const reply = (status, message, faulty) => {
    form.dataset.status = status;
    form.querySelector("[role=status]").textContent = message.replace(/ (?=[:;!?»])|(?<=«) /g, "\u00a0");
    inputs.forEach((input, k) => input.setAttribute("aria-invalid", Boolean(faulty[k])));
  };
  form.addEventListener("input", () => reply("", "", []));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const [status, why, faulty] = judge(inputs.map((input) => input.value.trim()), key);
    reply(status, `${key.openings[status]} ${why}`.trim(), faulty);
  });
  reply("", "", []);
}
