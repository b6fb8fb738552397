"""A built page's runnable blocks. As a script, runs each of them as the browser would, but natively."""

import json
import shutil
import sys
from pathlib import Path

from m11.site.pyodide import session

HEAVY = {"scipy", "sklearn", "matplotlib"}


def blocks(article):
    """Each block's code, verified output and announced packages, and the earlier blocks that it replays."""
    tags = article.select("[data-runnable]")
    code = {tag.get("data-line"): tag["data-code"] for tag in tags}
    return [
        {
            "code": tag["data-code"],
            "earlier": {f"bloc {line}": code[line] for line in tag["data-after"].split()},
            "output": "".join(part.get_text() for part in tag.select(".output")),
            "packages": tag["data-packages"].split(),
        }
        for tag in tags
    ]


def download_data(site, folder):
    """Put the site's data files where a reader is told to: in the working folder."""
    for file in site.rglob("*.csv"):
        shutil.copy(file, folder)


def heavy(block):
    """The packages beyond numpy that the block's download notice counts."""
    announced = set(block["packages"])
    return HEAVY & (announced | {"scipy"} if "sklearn" in announced else announced)


if __name__ == "__main__":
    # A block finds no heavy package but those that it announces, and must import each of them.
    known = json.loads(Path(sys.argv[1]).read_bytes())
    for name in HEAVY - heavy(known[0]):
        sys.modules[name] = None
    for block in known:
        printed = []
        outcome = session.run(block["code"], block["earlier"], [], printed.append)
        text = "".join(printed)
        if "error" in outcome or block["output"] not in text or "Un bloc précédent" in text:
            print(block["code"], block["output"], text, outcome.get("error", ""), sep="\n--\n")
    for name in heavy(known[0]) - sys.modules.keys():
        print(name, "is announced and never imported")
