"""A built page's runnable blocks. As a script, runs each of them as the browser would, but natively."""

import ast
import json
import shutil
import sys
from pathlib import Path

from m11.site.pyodide import needs, session


def blocks(article):
    """Each block's code, verified output, and the earlier blocks that it may draw on."""
    found, earlier = [], []
    for tag in article.select("[data-runnable]"):
        code, starter = tag.select_one(".highlight code").get_text(), tag.has_attr("data-starter")
        usable = [{"code": text, "original": text} for text, folded in earlier if not (starter and folded)]
        output = "".join(part.get_text() for part in tag.select(".output"))
        found.append({"code": code, "earlier": usable, "output": output})
        if not starter:
            earlier.append((code, bool(tag.find_parent("details"))))
    return found


def download_data(site, folder):
    """Put the site's data files where a reader is told to: in the working folder."""
    for file in site.rglob("*.csv"):
        shutil.copy(file, folder)


def is_light(block):
    """Whether the block, with those it needs, imports nothing beyond numpy and m11, and draws nothing."""
    tree = ast.parse(block["code"])
    trees = [tree, *needs.needed([ast.parse(other["code"]) for other in block["earlier"]], tree).values()]
    imported = set().union(*map(needs.imported, trees))
    return imported <= {"numpy", "m11", *sys.stdlib_module_names} and "plot" not in "".join(
        map(ast.unparse, trees)
    )


if __name__ == "__main__":
    for block in json.loads(Path(sys.argv[1]).read_bytes()):
        printed = []
        outcome = session.run(block["code"], block["earlier"], [], printed.append)
        if "error" in outcome or block["output"] not in "".join(printed):
            print(block["code"], block["output"], "".join(printed), outcome.get("error", ""), sep="\n--\n")
