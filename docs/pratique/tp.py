# %% [markdown]
# # Travaux pratiques
#
# Ce carnet a besoin du paquet `m11`. Dans un terminal, place-toi dans le dossier du cours, puis lance :
#
# ```sh
# python -m pip install . notebook
# python -m notebook
# ```
#
# Dans chaque exercice, remplace `...` par ton calcul et exécute la cellule : `check` te dit si ta réponse
# est juste, et te met sur la voie sinon. Les corrigés détaillés sont sur la
# [page des exercices](exercices.md).

# %% [markdown] tags=["site"]
# [Télécharger le carnet](m11-tp.ipynb){ .md-button .md-button--primary download="m11-tp.ipynb" }
# [Télécharger le corrigé](m11-tp-corrige.ipynb){ .md-button download="m11-tp-corrige.ipynb" }

# %%
import matplotlib.pyplot as plt
import numpy as np

import m11
from m11.exercises import check

# %% [markdown]
# ## 1. Le plus grand rectangle {#tp-1}
#
# Sur papier, maximise $xy$ sous $x + y = c$ avec le lagrangien $xy - \lambda\,(x + y - c)$. De combien le
# maximum monte-t-il exactement quand $c$ passe de 10 à {{ 10,1 : donnée }} ?

# %%
# <solution>
# x = y = λ = c / 2, donc le maximum vaut c² / 4.
gain = (10.1**2 - 10**2) / 4
# </solution>
check(1, gain)

# %% [markdown]
# ## 2. Prédire les zéros {#tp-2}
#
# Ces cinq features sont orthogonales et réduites : le Lasso applique un seuillage doux aux moindres carrés $z$.

# %%
X, y, _ = m11.datasets.orthogonal_design()
z = X.T @ y / len(y)
print(z.round(3))

# %% [markdown]
# Donne la liste du nombre de poids nuls, pour chaque $\lambda$ de `penalties`.

# %%
penalties = [0.1, 0.5, 1, 2, 3]
# <solution>
zeros = [np.sum(abs(z) <= lam) for lam in penalties]
# </solution>
check(2, zeros)

# %% [markdown]
# ## 3. Deux features presque identiques {#tp-3}
#
# La dernière colonne de `twins` est une copie bruitée de la première. Avec `m11.logistic_path`, calcule le
# poids que L₁ lui donne à $C = {{ 0,04 : donnée }}$. Essaie ensuite `l1_ratio=0` et `l1_ratio=0.5`.

# %%
twins = m11.datasets.with_noisy_copy()
# <solution>
fit = m11.logistic_path(twins.X_train, twins.y_train, [0.04])
copy_weight = fit.coefs[0, -1]
# </solution>
check(3, copy_weight)

# %% [markdown]
# ## 4. Compter les vecteurs de support {#tp-4}
#
# Entraîne `sklearn.svm.SVC`, avec un noyau linéaire et $C = 1$, sur `rows` et `signs`. Combien d’exemples
# ont un multiplicateur $\alpha_i > 0$ ?

# %%
regions = m11.datasets.memory_regions()
rows = regions.Z_train[:2000, :4]
signs = 2 * regions.y_train[:2000] - 1
# <solution>
from sklearn.svm import SVC

support_count = len(SVC(kernel="linear", C=1).fit(rows, signs).support_)
# </solution>
check(4, support_count)

# %% [markdown]
# ## 5. Adam contre AdamW {#tp-5}
#
# `m11.train_logistic` remplace l’entraîneur de M10. Voici Adam sans régularisation, sur les colonnes
# brutes ; le dernier nombre est le biais.

# %%
raw = m11.datasets.raw_regions()
eta, adam = 0.01, m11.Adam()
train = raw.X_train, raw.y_train
free = m11.train_logistic(*train, lambda w, g: w - eta * adam(g))
print(free.round(2))

# %% [markdown]
# Recommence en ajoutant $\lambda w$ au gradient. Quel pourcentage perd le poids le plus rétréci, biais mis à
# part ? Compare ensuite avec AdamW.

# %%
lam = 0.01 * np.array([1, 1, 1, 1, 0])  # rien sur le biais
adam = m11.Adam()  # un Adam neuf par entraînement
# <solution>
shrunk = m11.train_logistic(*train, lambda w, g: w - eta * adam(g + lam * w))
largest_loss = 100 * np.max(1 - shrunk[:4] / free[:4])
# </solution>
check(5, largest_loss)

# %% [markdown]
# ## 6. Un chemin sur neuf features {#tp-6}
#
# Ces neuf features remplacent celles de la partie 14. Voici le début de leur chemin L₁.

# %% figure="Les poids en fonction de C : l’un d’eux monte, puis retombe à zéro." caption="Le chemin L₁ des neuf features."
nine = m11.datasets.nine_features()
Cs = np.geomspace(0.001, 1, 31)
path = m11.logistic_path(nine.X_train, nine.y_train, Cs)
ax = plt.figure(figsize=(5, 4.2)).add_axes((0.13, 0.15, 0.85, 0.82))
ax = m11.plot_path(Cs, path.coefs, nine.names, xlabel="C", log=True, ax=ax)

# %% [markdown]
# Une courbe revient à zéro. Avec `path.events()`, trouve le $C$ exact où elle quitte le modèle.

# %%
# <solution>
exit_C = next(event.C for event in path.events() if not event.enters)
# </solution>
check(6, exit_C)
