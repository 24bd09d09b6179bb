from simulator.inputs.names import suggest


def test_two_letters_typed_the_wrong_way_round_win_over_a_word_that_looks_as_near():
    assert suggest("hael", ["held", "heal"]) == ' Did you mean "heal"?'
