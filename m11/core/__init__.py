"""Les mathématiques, une notion par fichier : des tableaux en entrée, des résultats figés en sortie."""
