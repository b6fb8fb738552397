"""Exécute les pages, vérifie leurs nombres et les met en forme. Ce paquet ignore tout de l’optimisation.

Seuls `plugin`, `build` et `notebook.plugin` connaissent MkDocs : le reste tient dans une extension Markdown.
"""
