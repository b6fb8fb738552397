"""Fait prendre à `pip wheel` et à `python -m build` les mêmes fichiers qu’à la roue du site."""

import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface
from mkdocs.config import load_config
from mkdocs.structure.files import get_files


class ShippedFiles(BuildHookInterface[Any]):
    """Hatchling l’appelle depuis le dépôt, où ni le paquet, ni le thème, ni les plugins ne sont installés."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        sys.path.insert(0, self.root)
        from m11.site.adapters import shipped

        root = Path(self.root)
        config = load_config(str(root / "mkdocs.yml"), theme="mkdocs", plugins=[], markdown_extensions=[])
        for name, path in shipped.files(root / "m11", config, get_files(config)).items():
            in_sdist = path.relative_to(root).as_posix()
            build_data["force_include"][str(path)] = name if self.target_name == "wheel" else in_sdist
