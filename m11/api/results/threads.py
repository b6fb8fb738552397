"""Un seul fil de calcul pendant qu’un chemin se résout.

Les matrices y sont petites : plusieurs fils passeraient leur temps à s’attendre, surtout sur une machine
occupée. Avec un seul, le résultat ne dépend pas non plus du nombre de cœurs. Le BLAS d’Apple ne
se règle pas en cours de route : il lit `VECLIB_MAXIMUM_THREADS` au lancement.
"""

import sys
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib.util import find_spec
from typing import Any


def one_thread() -> AbstractContextManager[object]:
    """Limite BLAS à un fil, le temps d’un bloc `with`."""
    if sys.platform == "emscripten" or not find_spec("threadpoolctl"):  # Un navigateur n’a qu’un fil.
        return nullcontext()
    return _blas().limit(limits=1)


@cache
def _blas() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController().select(user_api="blas")
