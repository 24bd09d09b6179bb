"""A script's list with a card for each "?"."""

from collections import Counter
from collections.abc import Callable, Sequence, Set

from simulator.errors import InputError
from simulator.games.chaotic.cards.attributes import section_sizes
from simulator.games.game import UNSEEN
from simulator.inputs.cards.pool import Pool
from simulator.inputs.specs.rules import Rules


def filled(
    pool: Pool,
    rules: Rules,
    names: Sequence[str],
    left_out: Set[int],
    stand_in: Callable[[Sequence[int]], str],
) -> list[str]:
    """Lists go by type: creatures, gear, mugic, attacks, locations. Each type is filled up.

    A "?" is of the type of the card before it, or of the next type that has room.
    """
    sizes = section_sizes(rules)
    kinds = list(sizes)
    named = Counter(pool[pool.index(name)]["type"] for name in names if name != UNSEEN)
    room = {kind: max(sizes[kind] - named[kind], 0) * (kind != "creature") for kind in kinds}

    def blank(kind: str) -> str:
        """One that does as little as may be while it is hidden."""
        cards = [n for n, card in enumerate(pool) if card["type"] == kind and n not in left_out]
        if not cards:
            raise InputError(
                f'No card of the pool could be the {kind} that a "{UNSEEN}" stands for.'
            )
        room[kind] -= 1
        return stand_in(
            sorted(cards, key=lambda n: (-(pool[n]["cost"] or 0), bool(pool[n]["effect"])))
        )

    listed, kind = [], kinds[0]
    for name in names:
        if name != UNSEEN:
            listed.append(name)
            kind = pool[pool.index(name)]["type"]
        elif later := [each for each in kinds[kinds.index(kind) :] if room[each]]:
            listed.append(blank(kind := later[0]))
    return [*listed, *(blank(kind) for kind in kinds for _ in range(room[kind]))]
