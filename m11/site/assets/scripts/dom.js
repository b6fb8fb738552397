// Les enfants donnés en texte restent du texte : rien n’est jamais lu comme du HTML.
// `role` et les noms à trait d’union sont des attributs : Firefox ne reflète ARIA que depuis sa version 119.
export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children);
  return made;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);
