import pytest

import simulator


@pytest.mark.parametrize("option", ["cards", "decks", "ban"])
def test_an_unknown_users_home_is_only_a_missing_file(option):
    # Windows takes any name for a user, and the message may give that user's folder.
    with pytest.raises(simulator.InputError, match=r"nobody-here.x.*(no such file|not a file)"):
        simulator.simulate("triad", games=2, **{option: "~nobody-here/x"})


@pytest.mark.parametrize(("option", "cause"), [("out", "empty"), ("tier", "no column")])
def test_an_empty_option_is_refused(option, cause):
    with pytest.raises(simulator.InputError, match=cause):
        simulator.simulate("triad", games=2, **{option: ""})
