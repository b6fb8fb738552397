"""Du carnet écrit en texte à sa page du site et à ses deux fichiers `.ipynb`."""
