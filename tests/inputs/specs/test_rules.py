import pytest

from simulator.inputs.specs.rules import read_rules, restore_rules
from tests.inputs.samples import refusal, rule_book, write


@pytest.fixture
def book(tmp_path):
    return rule_book(tmp_path)


def changes(rules, book):
    return {o.name: rules[o.name] for o in book.options if rules[o.name] != o.default}


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (None, {"combo": True}),
        ("bare", {}),
        (" Same , no-combo,", {"same": True}),
        ("bare,same_wall", {"same": True, "same-wall": True}),
        ("bare,same-wall,same=off", {"same-wall": True}),
        ("bare,chance=45%,draw=9,max_level=3", {"chance": 0.45, "draw": "9", "max-level": 3}),
        ("bare,max-level=3,max-level=none", {}),
        ("open", {"combo": True, "same": True, "rounds": 5}),
        ("bare,open=true", {"open": True}),
    ],
)
def test_items_apply_left_to_right(book, spec, expected, caplog):
    assert changes(read_rules(spec, book), book) == expected
    assert not caplog.text


def test_a_late_rule_set_resets_with_a_warning(book, caplog):
    assert changes(read_rules("same,bare", book), book) == {}
    assert '"same" has no effect' in caplog.text


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("smae", 'Did you mean "same"?'),
        ("rounds", "needs a value"),
        ("no-rounds", "not a switch"),
        ("rounds=0", "from 1 to 100"),
        ("rounds=2.5", "a whole number"),
        ("chance=30", "from 0 to 1"),
        ("chance=nan", "from 0 to 1"),
        ("draw=8", "one of 9, 3/3/3"),
        ("order,chaos", "order and chaos clash"),
        ("gone.toml", "no such file"),
    ],
)
def test_a_bad_spec_is_refused(book, spec, cause):
    assert cause in refusal(read_rules, spec, book)


def test_a_users_file_builds_on_the_default_or_its_base(book, tmp_path):
    plain = write(tmp_path, "max_level = 4\n[options]\ndraw = 9", "plain.toml")
    expected = {"combo": True, "max-level": 4, "draw": "9"}
    assert changes(read_rules(str(plain), book), book) == expected
    write(tmp_path, 'base = "open"\nbanned = ["Elf"]', "parent.toml")
    rules = read_rules(str(write(tmp_path, 'base = "parent.toml,no-same"', "child.toml")), book)
    assert (changes(rules, book), rules.banned) == ({"combo": True, "rounds": 5}, ("Imp", "Elf"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('base = "mine.toml"', "circle"),
        ('banned = "Imp"', "list of names"),
        ("rounds = true", "a whole number"),
        ("[options]\nbanned = []", "above the line"),
        ("same = ", "not valid TOML"),
    ],
)
def test_a_bad_file_is_refused(book, tmp_path, content, cause):
    assert cause in refusal(read_rules, str(write(tmp_path, content, "mine.toml")), book)


def test_stored_rules_are_restored_and_checked(book):
    rules = read_rules("open,same-wall,no-same,chance=0.00001", book)
    assert restore_rules(rules.label, rules.options, list(rules.banned), book) == rules
    assert changes(restore_rules("old", {"same": True}, [], book), book) == {"same": True}
    assert "from 1 to 100" in refusal(restore_rules, "edited", {"rounds": 0}, [], book)


def test_the_book_lists_its_sets(book):
    assert book.sets() == {"bare": "Nothing on.", "open": "", "usual": "The usual."}
