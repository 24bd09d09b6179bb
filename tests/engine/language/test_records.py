import os

import pytest

from simulator.engine.language.records import lazily_zeroed
from simulator.engine.protocol import Deck


@pytest.mark.skipif(not hasattr(os, "fork"), reason="This system does not fork.")
def test_a_forked_worker_writes_to_its_own_copy_of_a_record():
    deck = lazily_zeroed(Deck)
    if (child := os.fork()) == 0:
        deck.size = 7
        os._exit(0)
    os.waitpid(child, 0)
    assert deck.size == 0
