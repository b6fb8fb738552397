"""Les résultats : leur calcul sur des données vérifiées, ce qu’on y lit, leur affichage."""
