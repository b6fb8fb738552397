// Fait tourner Pyodide hors de la page, qui reste vive et peut tout arrêter.

import { runner, runtime, wheel } from "./settings.js";

let python;
let loading = "Python";
let received = 0;

// Pyodide ne dit pas où en sont ses téléchargements : on compte ce qui passe.
const plainFetch = fetch;
self.fetch = async (...request) => {
  const response = await plainFetch(...request);
  const count = new WritableStream({ write: (part) => postMessage({ loading, received: (received += part.length) }) });
  response.clone().body?.pipeTo(count).catch(() => {});
  return response;
};

// Quand son binaire manque ou arrive tronqué, Pyodide attend sans fin au lieu d’échouer.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...binary) => instantiate(...binary).catch(fail);

function fail(error) {
  postMessage({ failure: String(error), loading });
}

async function download(address) {
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${address} : ${response.status}`);
  return response.arrayBuffer();
}

async function start() {
  const [pyodide, ...archives] = await Promise.all([
    import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ env: { MPLBACKEND: "agg" } })),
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
  for (const [name, address] of links.filter(([name]) => !(name in files || pyodide.FS.analyzePath(name).exists))) {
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
    return postMessage({ outcome });
  }
}

onmessage = ({ data }) => run(data).catch(fail);
