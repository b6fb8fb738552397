"""Le carnet : d’une page d’exercices, il tire deux fichiers à télécharger et deux pages du site."""
