"""Les fichiers d’une roue, d’après ce que MkDocs publie."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import Files

from m11.site.publish import sources


def files(package: Path, config: MkDocsConfig, seen: Files) -> dict[str, Path]:
    """Donne, par nom dans la roue, le paquet et, dans son dossier `sources`, de quoi reconstruire le site."""
    docs, config_file = Path(config.docs_dir), Path(config.config_file_path)
    visible = {one.src_uri for one in seen if one.src_dir == config.docs_dir and one.inclusion.is_included()}
    held = sources.of_package(package)
    held[f"sources/{config_file.name}"] = config_file
    for name in sorted(sources.of_pages(docs, visible)):
        held[f"sources/{docs.name}/{name}"] = docs / name
    return {f"{package.name}/{name}": path for name, path in held.items()}
