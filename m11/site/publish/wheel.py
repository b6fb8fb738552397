"""La roue du paquet en cours d’exécution : le lecteur installe le code même qui a été vérifié."""

import re
from base64 import urlsafe_b64encode
from codecs import BOM_UTF8
from collections.abc import Mapping
from hashlib import sha256
from importlib.metadata import distribution
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_TAG = "py3-none-any"
_TEXT = (".md", ".py", ".txt", ".json", ".yml")
_WHEEL = f"Wheel-Version: 1.0\nGenerator: m11\nRoot-Is-Purelib: true\nTag: {_TAG}\n"
# Des carnets déjà téléchargés et des lignes déjà copiées nomment la roue de ces versions.
_FORMER = {"m11": ["0.2.0"]}


def release(package: str) -> str:
    """La version du paquet installé, sans l’empreinte qu’il porte s’il vient d’un site."""
    return distribution(package).version.partition("+")[0]


def address(package: str, version: str | None = None) -> str:
    """L’adresse de la roue d’une version ; sans version, celle qui ne change pas avec le contenu."""
    return f"paquet/{package}-{version or release(package)}-{_TAG}.whl"


def version_address(package: str) -> str:
    """L’adresse du fichier qui donne la version publiée."""
    return f"paquet/{package}-version.txt"


def build(package: str, files: Mapping[str, Path]) -> tuple[str, dict[str, bytes]]:
    """Renvoie la version, qui finit par l’empreinte du contenu, et les fichiers à publier, par adresse.

    Devant une adresse, pip remplace toute version différente, même plus grande. Les roues dont le nom
    ne change pas portent donc elles aussi l’empreinte dans leur version.
    """
    entries, installed = {name: read(path) for name, path in files.items()}, distribution(package)
    # Seuls les en-têtes servent à pip ; la suite est le README du jour de l’installation.
    headers = (installed.read_text("METADATA") or "").partition("\n\n")[0].strip()
    scripts = installed.read_text("entry_points.txt") or ""
    body, record = archive(entries), _record(entries)
    fingerprint = sha256((record + _numbered(headers, "") + scripts).encode()).hexdigest()[:10]

    def wheel(version: str) -> bytes:
        info = f"{package}-{version}.dist-info"
        texts = {"METADATA": _numbered(headers, version), "entry_points.txt": scripts, "WHEEL": _WHEEL}
        added = {f"{info}/{name}": text.encode() for name, text in texts.items()}
        added[f"{info}/RECORD"] = f"{record}{_record(added)}{info}/RECORD,,\n".encode()
        return archive(added, after=body)

    numbers = [release(package), *_FORMER.get(package, [])]
    published = {address(package, number): wheel(f"{number}+h{fingerprint}") for number in numbers}
    current = f"{release(package)}+h{fingerprint}"
    published[address(package, current)] = published[address(package)]
    published[version_address(package)] = current.encode()
    return current, published


def archive(entries: Mapping[str, bytes], after: bytes = b"") -> bytes:
    """Écrit un zip qui ne dépend ni de la date ni du système, ou complète le zip `after`."""
    buffer = BytesIO(after)
    with ZipFile(buffer, "a") as zipped:
        for name, content in entries.items():
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o100644 << 16
            zipped.writestr(entry, content, ZIP_DEFLATED, compresslevel=3)
    return buffer.getvalue()


def read(file: Path) -> bytes:
    """Une source enregistrée sous Windows donne la même roue."""
    content = file.read_bytes()
    return content.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n") if file.suffix in _TEXT else content


def _numbered(headers: str, version: str) -> str:
    return re.sub(r"(?m)^Version: .*", f"Version: {version}", headers) + "\n"


def _record(entries: Mapping[str, bytes]) -> str:
    return "".join(f'"{name}",{_digest(content)},{len(content)}\n' for name, content in entries.items())


def _digest(content: bytes) -> str:
    return "sha256=" + urlsafe_b64encode(sha256(content).digest()).decode().rstrip("=")
