"""Exécute les pages d’un module, vérifie leurs nombres, les met en forme et les publie.

Ce paquet ignore tout de l’optimisation, et seul son dossier `adapters` connaît MkDocs.
"""
