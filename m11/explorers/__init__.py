"""Les commandes et les données des explorateurs, par leçon ; docs/assets/explorers/ a leurs scripts."""
