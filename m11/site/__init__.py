"""Exécute les pages, vérifie leurs nombres et les met en forme. Ce paquet ignore tout de l’optimisation.

Seuls `plugins` et `build` connaissent MkDocs : les vérifications tiennent dans une extension Markdown.
"""
