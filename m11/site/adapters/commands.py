"""Ce que font `m11 build`, `m11 verify` et `m11 accept`. Un échec lève `BuildError`, ou `PublishError`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from m11.french import count
from m11.site import accept as fixes
from m11.site.adapters import builder
from m11.site.adapters.builder import BuildError
from m11.site.adapters.plugin import CoursePlugin, Request
from m11.site.model import Fault, PageResult
from m11.site.publish import swap
from m11.site.render import faults, proofs


def build(config: Path | None, destination: Path) -> None:
    """Construit le site à l’écart, et ne le met en place que s’il est vérifié."""
    config = _announced(config)
    with swap.replacing(destination) as fresh:
        verdict = _verdict(builder.run(config, fresh, Request(progress=_show)))
    print(f"{verdict} Site écrit dans {destination}.")


def verify(config: Path | None, page: str | None) -> None:
    """Vérifie le site, ou une seule page, sans laisser de fichier."""
    print(_verdict(_dry_run(_announced(config), Request(page, _show))))


def accept(config: Path | None, page: str | None) -> int:
    """Récrit ce qui découle du calcul, et renvoie 1 s’il reste à l’auteur de quoi juger."""
    if not (config := config or builder.local_config()):
        raise BuildError(
            "accept modifie des pages : lance-le près de leur mkdocs.yml, ou nomme celui-ci avec -f."
        )
    plugin = _dry_run(_announced(config), Request(page))
    settings, changes, left = plugin.course.settings, 0, plugin.faults
    ready = [result for result in plugin.course.published() if not result.blockers]
    urls = {f"/{result.page.url}" for result in ready}
    new = [address for address in plugin.unlisted() if address.partition("#")[0] in urls]
    steps = [(fixes.page(result, settings), result.faults) for result in ready]
    for step, concerned in [*steps, (fixes.addresses(plugin.address_file, new, settings), ())]:
        try:
            for change in step:
                changes += 1
                print(change, flush=True)
            left = [fault for fault in left if not (fault.fixes and fault in concerned)]
        except OSError as error:
            left.append(Fault(0, f"non récrit : {error.strerror}", error.filename or "m11"))
    reminder = " Relis-les, ainsi que les phrases voisines." if changes else ""
    print(f"m11 : {count(changes, 'changement')}.{reminder}")
    blocked = [result for result in plugin.course.published() if result.blockers]
    for result in blocked:
        heading = f"m11 : {settings.file(result.page.path)} reste telle quelle. Corrige d’abord ceci :"
        print(heading, *result.blockers, sep="\n", file=sys.stderr)
        left = [fault for fault in left if fault not in result.faults]
    if left:
        print(f"m11 : à toi de juger le reste. {faults.as_text(left)}", file=sys.stderr)
    return 1 if left or blocked else 0


def _announced(config: Path | None) -> Path:
    if config and not config.is_file():
        raise BuildError(f"fichier de configuration introuvable : {config}")
    if config := config or builder.local_config():
        print(f"m11 : je recalcule le site de {config.resolve()}…", flush=True)
        return config
    print("m11 : je recalcule le cours livré avec le paquet…", flush=True)
    return builder.packaged_config()


def _dry_run(config: Path, request: Request) -> CoursePlugin:
    with TemporaryDirectory(prefix="m11-") as folder:
        return builder.run(config, Path(folder), request)


def _show(result: PageResult) -> None:
    if result.faults:
        print(f"✗ {result.page.title} : {count(len(result.faults), 'faute')}", flush=True)
    elif result.checks:
        print(f"✓ {result.page.title} : {count(len(result.checks), 'vérification')}", flush=True)


def _verdict(plugin: CoursePlugin) -> str:
    if plugin.faults:
        raise BuildError(faults.as_text(plugin.faults))
    return f"m11 : {proofs.summary(plugin.course.published())}, aucune faute."
