"""Ce que l’on appelle sur ses propres données : entrées vérifiées, résultats figés, affichages."""
