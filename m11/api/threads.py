"""Un seul fil de calcul pendant qu’un chemin se résout.

numpy et scipy apportent chacun leur BLAS. Appelés en alternance, leurs fils se disputent les cœurs, et
le calcul ralentit. Avec un seul fil, le résultat ne dépend pas non plus du nombre de cœurs.
"""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController


def one_thread() -> AbstractContextManager[object]:
    """Limite BLAS à un fil, le temps d’un bloc `with`."""
    return _libraries().limit(limits=1)


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
