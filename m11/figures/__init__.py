"""Les figures, un fichier par leçon : des résultats en entrée, des figures matplotlib en sortie."""
