"""A comparison as data: a bit for each sign of the difference that passes it."""

from simulator.engine.language.kernels import inline

LESS, EQUAL, MORE = 1, 2, 4

SIGNS = {
    "<": LESS,
    "<=": LESS | EQUAL,
    "≤": LESS | EQUAL,
    "=": EQUAL,
    "==": EQUAL,
    "!=": LESS | MORE,
    "<>": LESS | MORE,
    "≠": LESS | MORE,
    ">=": MORE | EQUAL,
    "≥": MORE | EQUAL,
    ">": MORE,
}


@inline
def holds(left: int, signs: int, right: int) -> bool:
    return signs >> 1 + (left > right) - (left < right) & 1 == 1
