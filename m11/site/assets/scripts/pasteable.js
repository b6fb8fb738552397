// Met du code Python sous la forme que l’invite `>>>` accepte : collé, il tourne avec une seule Entrée.

// Une ligne logique se poursuit dans une chaîne, entre parenthèses ou après une barre oblique inverse.
const TOKEN = /#.*|("""|'''|"|')(?:\\[^]|[^\\])*?\1|\\\n|[^]/g;

function logicalLines(code) {
  const lines = [""];
  let depth = 0;
  for (const [token] of code.matchAll(TOKEN)) {
    depth += "([{".includes(token) - ")]}".includes(token);
    if (token === "\n" && depth <= 0) lines.push("");
    else lines[lines.length - 1] += token;
  }
  return lines;
}

function withoutPrompts(code) {
  if (!code.startsWith(">>>")) return code;
  const typed = code.split("\n").filter((line) => /^(>>>|\.\.\.)( |$)/.test(line));
  return typed.map((line) => line.slice(4)).join("\n");
}

// À l’invite, une ligne vide ferme le bloc indenté : il n’en faut aucune dedans, et une après.
export function pasteable(code) {
  const pasted = [];
  let open = false;
  let held = [];
  for (const line of logicalLines(withoutPrompts(code))) {
    if (/^\s*(#|$)/.test(line)) {
      held.push(line);
      continue;
    }
    const inside = /^(\s|(else|elif|except|finally)\b)/.test(line) || pasted.at(-1)?.startsWith("@");
    if (inside) held = held.filter((comment) => comment.trim());
    else if (open && held[0] !== "") held.unshift("");
    open = inside || /^(@|(if|for|while|try|with|def|class|async)\b)/.test(line);
    pasted.push(...held.splice(0), line);
  }
  return pasted.join("\n") + (open ? "\n" : "");
}
