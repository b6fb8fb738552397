"""La commande `m11` : construire un module du cours, le vérifier, ou accepter ses nouveaux résultats."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

_COMMANDS = {
    "build": "construit le site vérifié ; en cas d’échec, le site précédent reste en place",
    "verify": "fait toutes les vérifications, sans laisser de fichier",
    "accept": "récrit les nombres qui ont changé, enregistre les figures et les nouvelles adresses",
}


class _Parser(argparse.ArgumentParser):
    def __init__(self, prog: str, description: str, **_: object) -> None:
        super().__init__(prog, description=description, add_help=False)
        self.add_argument("-h", "--help", action="help", help="affiche cette aide")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog} : commande incorrecte ({message}). Essaie « {self.prog} --help ».\n")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser("m11", "Recalcule et vérifie le module M11, ou un autre module écrit avec lui.")
    commands = parser.add_subparsers(dest="command", required=True, title="commandes")
    for name, text in _COMMANDS.items():
        command = commands.add_parser(name, help=text, description=text)
        text = "par défaut, le mkdocs.yml du dossier courant s’il charge le plugin m11, sinon celui du cours"
        command.add_argument("-f", "--config-file", type=Path, metavar="FICHIER", help=text)
        if name == "build":
            text = "un dossier neuf, vide, ou déjà construit par m11 (par défaut : site)"
            command.add_argument("-d", "--site-dir", type=Path, default="site", metavar="DOSSIER", help=text)
        else:
            text = "une seule page : kkt, ou docs/cours/kkt.md"
            command.add_argument("page", nargs="?", metavar="PAGE", help=text)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    """Exécute la commande et renvoie son code de sortie."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    options = _parser().parse_args(arguments)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # il range tout, comme Ctrl-C
    try:
        from m11.site.adapters import commands  # ici seulement : l’aide n’attend pas MkDocs
        from m11.site.publish.swap import PublishError
    except ModuleNotFoundError as error:  # le carnet n’installe que de quoi calculer
        print(f"m11 : il manque {error.name} ; lance la ligne d’installation de l’accueil.", file=sys.stderr)
        return 1
    try:
        if options.command == "accept":
            return commands.accept(options.config_file, options.page)
        if options.command == "build":
            commands.build(options.config_file, options.site_dir)
        else:
            commands.verify(options.config_file, options.page)
        return 0
    except (commands.BuildError, PublishError) as error:
        print(f"m11 : {error}", file=sys.stderr)
    except OSError as error:
        print(f"m11 : {error.filename or 'écriture impossible'} : {error.strerror}.", file=sys.stderr)
    except KeyboardInterrupt:
        print("m11 : interrompu.", file=sys.stderr)
        return 130
    return 1
