"""Enchaîne les étapes, pour une page puis pour un site. Rien ici ne dépend de MkDocs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from concurrent.futures import Future
from dataclasses import replace
from xml.etree.ElementTree import Element

from m11.site import addresses, check, labels, parse, run, tree
from m11.site.check import links, markup, untied
from m11.site.model import Fault, Page, PageResult, Settings, Values
from m11.site.render.page import Surroundings, render
from m11.site.run.pool import Pool


def finish(page: Page, values: Values, site: Surroundings) -> PageResult:
    """Vérifie une page exécutée, puis la met en forme."""
    checks, mismatches = check.page(page, values, site.settings.docs)
    outputs = dict(values.outputs)
    for block in page.document.blocks:
        if block.prints_markdown and outputs.get(block.span.start):
            outputs[block.span.start], slips = _printed(outputs[block.span.start], page, site)
            mismatches += [Fault(block.span.line, f"sortie d’un bloc caché : {slip}") for slip in slips]
    rendered = render(page, replace(values, outputs=outputs), checks, site)
    failures = _located([*page.document.faults, *values.faults], page, site.settings)
    blockers = tuple(fault for fault in failures if not fault.fixes)
    faults = failures + _located([*mismatches, *rendered.faults], page, site.settings)
    return PageResult(page, blockers, tuple(checks.values()), faults, rendered.markdown, rendered.files)


def _located(faults: Iterable[Fault], page: Page, settings: Settings) -> tuple[Fault, ...]:
    return tuple(replace(fault, file=settings.file(page.path)) for fault in faults)


def _printed(markdown: str, page: Page, site: Surroundings) -> tuple[str, list[str]]:
    """Lit comme le reste de la page ce qu’affiche un bloc caché ; renvoie son Markdown et ses fautes."""
    document = parse.page(markdown)
    if document.markers or document.blocks or document.targets:
        return "", ["une marque, un bloc, un titre ou une légende s’écrit dans la page elle-même"]
    rendered = render(replace(page, document=document), Values(), {}, site)
    faults = [*document.faults, *untied.faults(document, Values()), *rendered.faults]
    return rendered.markdown, [fault.message for fault in faults]


class Course:
    """Un site en construction. D’un aperçu au suivant, il garde les pages qu’on ne refait pas."""

    def __init__(self, settings: Settings, listed: Sequence[addresses.Address]) -> None:
        self.settings, self.listed = settings, listed
        self.pages: dict[str, Page] = {}
        self.values: dict[str, Values] = {}
        self.results: dict[str, PageResult] = {}
        self._html: dict[str, Element] = {}
        self._running: dict[str, Future[object]] = {}

    def start(self, pages: Sequence[Page], wanted: Set[str], pool: Pool) -> None:
        """Fixe les pages du site, dans l’ordre du cours, et lance celles dont l’adresse est dans `wanted`."""
        self.pages = {page.url: page for page in pages}
        # Les plus longues d’abord : les cœurs finissent ensemble.
        ordered = sorted(pages, key=lambda page: -page.document.effort)
        jobs = {page.url: run.job(page.document, self.settings) for page in ordered if page.url in wanted}
        self._running = pool.submit({url: job for url, job in jobs.items() if job})

    def compile(self, url: str, inserts: Mapping[str, str]) -> PageResult:
        """Attend les valeurs d’une page, et la termine."""
        self.values[url] = run.values(self._running[url].result()) if url in self._running else Values()
        self.results[url] = finish(self.pages[url], self.values[url], self.surroundings(inserts))
        return self.results[url]

    def surroundings(self, inserts: Mapping[str, str]) -> Surroundings:
        """Ce qu’une page sait du site."""
        return Surroundings(self.settings, {page.path: page for page in self.pages.values()}, inserts)

    def inspect(self, url: str, html: str) -> PageResult:
        """Relit le HTML qu’a produit Markdown pour une page."""
        self._html[url], result = tree.read(html), self.results[url]
        if not result.faults:
            faults = _located(markup.faults(self._html[url], result), result.page, self.settings)
            self.results[url] = replace(result, faults=faults)
        return self.results[url]

    def published(self) -> list[PageResult]:
        """Les pages déjà terminées, dans l’ordre du cours, sans celles qui ne font que rediriger."""
        moved = {old.published for old in self.listed if old.moved}
        return [self.results[url] for url in self.pages if url in self.results and url not in moved]

    def labels(self) -> list[labels.Label]:
        """Les étiquettes actuelles du site."""
        return [one for result in self.published() for one in labels.of(result.page, self.settings.module)]

    def faults(self, files: Set[str], list_file: str) -> Iterator[Fault]:
        """Donne les fautes de chaque page, puis celles qui ne se voient qu’en réunissant les pages."""
        known = set(self.pages)
        for url, page in self.pages.items():
            known.update(f"{url}#{anchor}" for anchor in self._anchors(page))
        for url, page in self.pages.items():
            if url in self.results:
                yield from self.results[url].faults
            if url in self._html:
                dead = links.faults(page, self._html[url], known, files, self.settings)
                yield from _located(dead, page, self.settings)
        for old in self.listed:
            if old.current.removesuffix("#") not in known:
                advice = f"rétablis-la, ou redirige-la : /{old.published} -> /nouvelle/#adresse"
                yield Fault(old.line, f"l’adresse publiée /{old.current} a disparu ; {advice}", list_file)
        current = set(self.labels())
        uses = Counter(label.name for label in current)
        for label in current:
            if uses[label.name] > 1:
                yield Fault(0, f"l’étiquette {label.name} sert deux fois", f"/{label.address}")

    def _anchors(self, page: Page) -> list[str]:
        """Une page qui n’a pas été construite en entier garde les ancres de sa source, et celles publiées."""
        built = page.url in self._html
        anchors = list(markup.ids(self._html[page.url])) if built else []
        if not built or self.results[page.url].blockers:
            listed = [old.current.partition("#") for old in self.listed]
            anchors += [anchor for url, _, anchor in listed if url == page.url]
            anchors += [*page.document.markers, *(target.id for target in page.document.targets)]
        return anchors
