// Fait tourner Pyodide hors de la page, qui reste vive et peut tout arrêter.

import { runner, runtime, wheel } from "./settings.js";

let python;
let loading = "Python";
let received = 0;

async function count(body) {
  const reader = body.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    received += part.value.length;
    postMessage({ loading, received });
  }
}

async function verify(response, integrity) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  if (integrity !== `sha256-${btoa(String.fromCharCode(...new Uint8Array(digest)))}`) {
    throw new Error(`${response.url} : ce fichier n’a pas l’empreinte attendue`);
  }
}

// Pyodide ne dit pas où en sont ses téléchargements : on compte ce qui passe. Avec `integrity`, rien ne passerait
// avant le dernier octet : on contrôle donc l’empreinte ici, sauf hors HTTPS, où seul le navigateur sait le faire.
const plainFetch = fetch;
self.fetch = async (address, options = {}) => {
  const integrity = crypto.subtle && options.integrity;
  const response = await plainFetch(address, integrity ? { ...options, integrity: "" } : options);
  count(response.clone().body).catch(() => {});
  if (integrity) await verify(response.clone(), integrity);
  return response;
};

// Quand son binaire manque ou ne se compile pas, Pyodide attend sans fin au lieu d’échouer.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...binary) => instantiate(...binary).catch(fail);

// Un transfert coupé lève TypeError ; ces erreurs-ci viennent d’un fichier bien reçu, que le navigateur ne comprend pas.
function fail(error) {
  const unsupported = error instanceof WebAssembly.CompileError || error instanceof WebAssembly.LinkError;
  postMessage({ failure: String(error), loading, unsupported });
}

async function download(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} : ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  // Sans `indexURL`, Pyodide lit son adresse dans une pile d’appels, ce qui échoue sous Firefox 115.
  const options = { indexURL: runtime, env: { MPLBACKEND: "agg" } };
  const [pyodide, ...archives] = await Promise.all([
    import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide(options)),
    ...[runner, wheel].filter(Boolean).map(download),
  ]);
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir: "/cours" });
  pyodide.runPython("import sys; sys.path.append('/cours')");
  const packages = Object.values(pyodide.lockfile.packages);
  const loadable = new Map(packages.flatMap(({ name, imports }) => imports.map((module) => [module, name])));
  return { pyodide, loadable, session: pyodide.pyimport("m11.site.pyodide.session") };
}

async function load(modules) {
  const names = modules.map((module) => python.loadable.get(module));
  [loading, received] = [names.join(", "), 0];
  postMessage({ loading, received });
  const errors = [];
  await python.pyodide.loadPackage(names, { messageCallback() {}, errorCallback: (error) => errors.push(error) });
  if (errors.length) throw new Error(errors.join("\n"));
  for (const module of modules) python.loadable.delete(module);
}

// `files` et `links` sont écrits avant l’exécution ; `answer` nomme un fichier à rendre après.
async function run({ code, earlier = {}, files = {}, links = [], answer }) {
  python ??= await start();
  const { pyodide, loadable, session } = python;
  for (const [name, address] of links) {
    if (name in files || pyodide.FS.analyzePath(name).exists) continue;
    [loading, received] = [name, 0];
    files[name] = await download(address);
  }
  for (const [name, bytes] of Object.entries(files)) pyodide.FS.writeFile(name, new Uint8Array(bytes));
  for (;;) {
    loading = null;
    postMessage({ running: true });
    const request = [earlier, [...loadable.keys()]].map((list) => pyodide.toPy(list));
    const result = session.run(code, ...request, (text) => postMessage({ text }));
    const outcome = result.toJs({ dict_converter: Object.fromEntries });
    for (const proxy of [result, ...request]) proxy.destroy();
    if (outcome.missing) {
      await load(outcome.missing);
      continue;
    }
    if (answer && !outcome.error) outcome.answer = pyodide.FS.readFile(answer, { encoding: "utf8" });
    return postMessage({ outcome, loaded: ["Python", ...Object.keys(pyodide.loadedPackages)] });
  }
}

self.onmessage = ({ data }) => run(data).catch(fail);
