"""Met en page un bloc exécuté : son code et sa sortie, disposés par markdown-exec."""

from html import escape
from typing import cast

from markdown import Markdown
from markdown_exec import add_source, code_block

from m11.site.model import Block, Page
from m11.site.render import runnable
from m11.site.render.answers import answer_box

_MARKDOWN = Markdown(
    extensions=["md_in_html", "pymdownx.superfences", "pymdownx.tabbed"],
    extension_configs={"pymdownx.tabbed": {"alternate_style": True}},
)
_OUTPUT = '<div class="output-goes-here"></div>'
_CODE_END = "</code></pre></div>"
# Le bouton s’affiche avec le code, et s’active quand son script arrive.
_TOOLS = '<div class="code-tools"><button type="button" disabled>Copier</button></div>'


def html(block: Block, printed: str, page: Page) -> str:
    """Renvoie le HTML d’un bloc de `page`. Sans `html` ni `result`, sa sortie reste du texte."""
    if block.role == "key":
        return answer_box(printed) if printed else ""
    options, printed = block.options, printed.rstrip()
    if block.role == "starter":  # son « Pas encore tenté » n’est pas un résultat du cours
        output = ""
    elif not printed or options["html"]:
        output = printed
    elif options["result"] not in ("", "text"):
        output = f'<div class="output">{_convert(code_block(str(options["result"]), printed))}</div>'
    else:
        output = f'<pre class="output"><code>{escape(printed)}</code></pre>'
    if not block.shown:
        return output
    layout = add_source(
        source=block.code,
        location=str(options["source"]),
        output=printed if options["source"] == "console" else _OUTPUT,
        language="python",
        tabs=cast(tuple[str, str], options["tabs"]),
        result=str(options["result"]),
        **cast(dict[str, str], options["extra"]),
    )
    # Les onglets de chaque bloc sont numérotés à partir de un : sa ligne les distingue.
    code = _convert(layout).replace('"__tabbed_', f'"onglet-{block.span.line}-')
    code = code.replace(_CODE_END, _CODE_END + _TOOLS, 1)
    return f"<div {runnable.attributes(block, page)}>{code.replace(_OUTPUT, output)}</div>"


def _convert(markdown: str) -> str:
    return _MARKDOWN.reset().convert(markdown)
