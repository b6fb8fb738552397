"""Les nombres écrits à la française."""

import re

_GROUPS = re.compile(r"(?<=\d)(?=(?:\d{3})+$)")


def number(value: float, spec: str = "g") -> str:
    """Écrit un nombre avec une virgule, un vrai signe moins et des milliers espacés.

    Examples:
        >>> number(-1.6), number(-1e-9, ".3f")
        ('−1,6', '0,000')
    """
    whole, point, decimals = format(value, f"z{spec}").partition(".")
    return (_GROUPS.sub("\u202f", whole) + point + decimals).replace(".", ",").replace("-", "−")


def count(amount: int, *words: str) -> str:
    """Accorde des mots avec un nombre.

    Examples:
        >>> count(2, "vérification", "réussie")
        '2 vérifications réussies'
    """
    return " ".join([number(amount, ".0f"), *(word + "s" if amount > 1 else word for word in words)])
