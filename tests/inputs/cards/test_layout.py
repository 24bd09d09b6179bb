import pytest

from simulator.inputs.cards.reading import read_pool
from simulator.shell import for_shell
from tests.inputs.samples import HEADER, TILES, load, refusal, sides, write
from tests.shared_data import DATA, needs_shared_data

PACKED = '[{"id": 0, "name": "Imp", "ranks": [1, 3, 2, 10]}]'
ORDER = "name,north,south,east,west"


@pytest.mark.parametrize(
    ("content", "spec"),
    [
        ("Imp,1,3,2,A", ORDER),
        ("My cards\nNom,Haut,Bas,Droite,Gauche\nImp,1,3,2,10", ORDER),
        ("Name,A,B,C,D\nImp,1,3,2,10", ORDER),
        ("7,Imp,x,1,3,2,10", "_,name,_,top,bottom,right,left"),
        ("Imp,1-3-2-A", "name,north+south+east+west"),
        ("Imp,132A", ORDER),
        ("Who,Hi,Lo,east,west\nImp,1,3,2,10", "name=who, north=Hi,south=Lo"),
        ("name,north,east,south,west\nImp,3,2,1,10", "north=south,south=north"),
        (f"{HEADER},rarity\nImp,1,2,3,10,Rare", "_=rarity"),
        (PACKED, "north+south+east+west=ranks"),
        (PACKED, "north=ranks[0],south=ranks[1],east=ranks[2],west=ranks[3]"),
        (PACKED, ORDER),
    ],
)
def test_columns_names_the_fields(tmp_path, content, spec):
    assert sides(load(tmp_path, content, columns=spec)) == {"Imp": (1, 2, 3, 10)}


@pytest.mark.parametrize(
    ("content", "spec", "cause"),
    [
        ("Imp,1,3,2,4,N", None, for_shell("--columns", "name,north,east,south,west")),
        (PACKED, None, "--columns north+east+south+west=ranks"),
        ("Imp,1,3,2,4", "name,north,south,east", "must also name west"),
        ("Imp,1,3,2,4", "name,north,top,east,west", "names north twice"),
        ("Imp,1-3-2", "name,north+south+east+west", "does not hold 4 values"),
        (f"{HEADER},Tier\nImp,1,2,3,4,5", "level=Teir", 'no file has the header "Teir"'),
        (f"{HEADER},Tier\nImp,1,2,3,4,5", "levle=Tier", 'Did you mean "level"?'),
    ],
)
def test_order_is_never_guessed(tmp_path, content, spec, cause):
    assert cause in refusal(load, tmp_path, content, columns=spec)


@pytest.mark.parametrize(
    ("content", "spec"),
    [("Imp,1,3,2,4", ORDER), ("card,north,e,south,w\nImp,3,2,1,4", "north=south,south=north")],
)
def test_columns_leaves_a_bundled_file_alone(tmp_path, content, spec):
    paths = [write(tmp_path, f"{HEADER}\nCat,5,6,7,8", "bundled.csv"), write(tmp_path, content)]
    pool = read_pool(paths, TILES, columns=spec)
    assert sides(pool) == {"Cat": (5, 6, 7, 8), "Imp": (1, 2, 3, 4)}


@needs_shared_data
@pytest.mark.parametrize(
    ("file", "spec", "name", "expected"),
    [
        ("ffxiv_seankao31_cards.json", None, "Deadly Dandan", (7, 6, 6, 9)),
        ("ffxiv_sylvartore_cardInfo.csv", None, "Dodo", (4, 2, 3, 4)),
        ("ff8_codeoverseer_Cards.csv", f"{ORDER},element", "Geezard", (1, 4, 1, 5)),
        ("ff8_crystalbit_cards.json", "north+east+south+west=attributes", "Blobra", (2, 3, 1, 5)),
    ],
)
def test_fans_card_lists(file, spec, name, expected):
    path = DATA / "triad" / "found" / file
    if spec:
        assert "--columns" in refusal(read_pool, [path], TILES)
    pool = read_pool([path], TILES, columns=spec)
    card = pool[pool.index(name)]
    assert (sides(pool)[name], card["element"], card["type"]) == (expected, None, None)
