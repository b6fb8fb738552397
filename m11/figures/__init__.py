"""Les figures matplotlib du chemin et des exercices, et leur style commun."""
