import random

import pytest

from simulator.shell import for_shell, for_windows
from tests.shell import words_of


@pytest.mark.parametrize(
    ("word", "written"),
    [
        (r"C:\my-set\cards.csv", r"C:\my-set\cards.csv"),
        ("Imp:north=5", "Imp:north=5"),
        ("", '""'),
        (r"my set\cards.csv", r'"my set\cards.csv"'),
        ("my set\\", r'"my set\\"'),
        ('name = "A & B"', '"name = ""A & B"""'),
        (r"a\"b", r'"a\\""b"'),
        *((f"a{sign}b", f'"a{sign}b"') for sign in "&<>|^(),;'@#{}"),
    ],
)
def test_windows_gets_double_quotes_where_a_shell_needs_them(word, written):
    assert for_windows(word) == written


@pytest.mark.parametrize("seed", range(5))
def test_the_systems_shell_gives_back_the_words(seed):
    draw = random.Random(seed)
    letters = "ab1é竜 &<>|^()\"'\\/,;=:$*?~#-"
    words = ["".join(draw.choices(letters, k=draw.randrange(7))) for _ in range(60)]
    assert words_of(for_shell(*words)) == words
