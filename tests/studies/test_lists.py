from simulator.studies.decks.breeding import Breeder
from simulator.studies.decks.lists import Names
from tests.jobs import make_job
from tests.studies.sheets import creatures, write_sheet


def test_a_deck_whose_name_is_taken_is_named_for_what_sets_it_apart(tmp_path):
    neutrals = [{"name": name, "type": "creature", "attack": 3} for name in ("Mule", "Ox")]
    sheet = write_sheet(tmp_path / "cards.csv", [*creatures("Red", 16), *neutrals])
    job = make_job("lanes", cards=sheet, rules="blitz")
    red, mule, ox = map(job.pool.index, ("Red 0", "Mule", "Ox"))
    decks, names, breeder = [(red, mule), (red, ox), (ox, red), (red,)], Names(), Breeder(job)
    given = [names.of(breeder, deck, [each for each in decks if each != deck]) for deck in decks]
    assert given == ["Red Red 0", "Red Ox", "Red Red 0 2", "Red Red 0 3"]
    assert names.of(breeder, decks[1], []) == "Red Ox"
