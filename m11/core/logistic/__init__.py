"""La régression logistique pénalisée, résolue par la méthode de Newton.

`problem` prépare les données, `loss` et `penalty` forment l’objectif, `model` en minimise
l’approximation quadratique et `solver` enchaîne ces pas. `path` suit une grille de C ; `events`
trouve les C exacts où un poids entre ou sort.

Partout, θ range l’ordonnée à l’origine puis les poids, et λ = 1 / (nC) accompagne la perte moyenne.
"""
