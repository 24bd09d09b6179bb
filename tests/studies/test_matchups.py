import pytest

from tests.studies.sheets import by, creatures, holds, matchups, simulate, twins, write_sheet


@pytest.fixture
def play(tmp_path):
    """A tournament of decks that each hold five cards with the same sides."""

    def play(sides, **options):
        cards, decks = [], []
        for name, own in sides.items():
            cards += twins(5, own, name)
            decks.append(tmp_path / f"{name}.txt")
            decks[-1].write_text("\n".join(card["name"] for card in cards[-5:]))
        return matchups("triad", decks, cards=write_sheet(tmp_path / "cards.csv", cards), **options)

    return play


def test_a_dominant_deck_crowds_out_the_rest(play):
    result = play({"low": [1] * 4, "high": [9] * 4, "middle": [5] * 4})
    assert result["ratings"].select("deck", "equilibrium_share").rows() == [
        ("high", 1),
        ("middle", 0),
        ("low", 0),
    ]
    assert result["ratings"]["rating"].sum() == pytest.approx(0, abs=1e-6)


def test_rock_paper_scissors(tmp_path):
    """Three Lanes factions, alike but for the one that each weakens."""
    prey = {"rock": "shears", "shears": "paper", "paper": "rock"}
    cards, decks = [], []
    for name, other in prey.items():
        own = creatures(name, 10)
        cards += [card | {"effect": f"enemy {other} cards get -3 attack"} for card in own]
        decks.append(tmp_path / f"{name}.txt")
        decks[-1].write_text("\n".join(f"3 {card['name']}" for card in own))
    sheet = write_sheet(tmp_path / "cards.csv", cards)
    result = matchups("lanes", decks, cards=sheet, rules="blitz", games=100)
    rows = by(result["matchups"], "deck", "opponent")
    assert [rows[pair]["score"] for pair in prey.items()] == [1, 1, 1]
    assert result["ratings"]["equilibrium_share"].to_list() == pytest.approx([1 / 3] * 3)
    assert result["ratings"]["rating"].to_list() == pytest.approx([0] * 3, abs=1e-6)


def test_equal_decks_are_rated_alike(play):
    result = play(dict.fromkeys("abc", (3, 7, 5, 4)))
    assert all(holds(row, "score", 0.5) for row in result["matchups"].rows(named=True))
    assert all(holds(row, "rating", 0) for row in result["ratings"].rows(named=True))


def test_a_matchup_reads_the_same_from_both_sides(play):
    rows = by(play({"a": (3, 7, 5, 4), "b": (4, 7, 5, 4)})["matchups"], "deck", "opponent")
    assert rows["a", "b"]["score"] + rows["b", "a"]["score"] == pytest.approx(1)
    assert rows["a", "b"]["score_low"] + rows["b", "a"]["score_high"] == pytest.approx(1)


def test_a_focus_gives_no_equilibrium_from_pairings_not_played(play):
    result = play({"low": [1] * 4, "high": [9] * 4, "middle": [5] * 4}, focus="low")
    assert all("low" in pair for pair in result["matchups"].select("deck", "opponent").rows())
    assert result["ratings"]["equilibrium_share"].is_null().all()


@pytest.mark.parametrize(
    ("game", "rules", "decks"),
    [
        ("lanes", "blitz", ["ember", "grove", "tide"]),
        ("triad", "ff8,random", ["starter", "monsters", "bosses"]),
    ],
)
def test_a_pairing_in_a_batch_of_many_plays_as_it_would_alone(game, rules, decks):
    row = matchups(game, decks, rules=rules, games=200)["matchups"].row(0, named=True)
    alone = simulate(game, decks=decks[:2], rules=rules, games=200)["rules"]
    assert (row["deck"], row["opponent"], row["score"]) == (*decks[:2], alone["a_score"].item())
