"""Dernière étape : ce qui accompagne les pages (styles, recherche, roue), et la mise en place du site."""
