"""Les états des explorateurs, un fichier par leçon : le navigateur ne fait que les dessiner."""
