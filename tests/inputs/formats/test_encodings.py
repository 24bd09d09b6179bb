import random

import pytest

from simulator.inputs.formats.text import decode

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
@pytest.mark.parametrize("text", ["", "name,top\nImp,1\n", "name,top\nCafé,1\n"])
def test_a_small_sheet_keeps_its_text(text, encoding):
    assert decode(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("name", ["★☆→♥♦♣♠", "🔥🔥", "火竜ドラゴン"])
def test_symbols_are_text(name, encoding):
    text = "name,top,right,bottom,left\n" + f"{name},❤,2,3,4\n" * 5
    assert decode(text.encode(encoding), "a.csv") == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_20_megabytes(encoding):
    text = "Imp,1,2,3\n" * 2_000_000 + "Señor,1,2,3\n"
    assert decode(text.encode(encoding), "a.csv").endswith("Imp,1,2,3\nSeñor,1,2,3\n")


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1252"])
def test_lists_of_a_few_words_keep_their_text(encoding):
    rng, words = random.Random(1), ["Señor", "Café", "Æther", "—", "Imp’s", "Ogre", "3"]
    words += ["✓", "竜", "Бомба"] * (encoding != "cp1252")
    for _ in range(200):
        text = "".join(
            f"{rng.choice(words)} {rng.choice(words)}\n" for _ in range(rng.randint(1, 3))
        )
        text = f"2 {text}"
        assert decode(text.encode(encoding), "deck.txt") == text
