"""Lire un fichier de tableur : de ses octets aux tableaux `X` et `y`."""
