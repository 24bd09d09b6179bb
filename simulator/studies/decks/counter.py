"""The best deck against a given mix: a line for each faction, the worse dropped, then a race."""

from collections.abc import Sequence

import numpy as np

from simulator.stats.intervals import Floats
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.combinations import seed_lines
from simulator.studies.decks.crossing import crossed
from simulator.studies.decks.lines import Line, improve
from simulator.studies.decks.workshop import Mix, Workshop, leads_of, scores_of

SATURATED = 0.95
FINALISTS = 4

_FREE_LINES = 3  # Where the cards have no factions.
_STARTERS = 3  # Random decks tried for each faction.
_PHASES = ((0.2, 2), (0.2, 2), (0.14, 1), (0.11, 1), (0.09, 1))  # Share of deals, lines kept after.
_FAR_BEHIND, _LEAST_HOPE = 0.35, 0.15
_RACE_DEALS = 300  # That each candidate should get in a race.
_MOST_RACING, _MOST_RACES = 300, 6


def merits(shop: Workshop, decks: Sequence[Cards], foes: Mix, deals: float) -> Floats:
    """Their scores on the same deals. The margin only breaks ties."""
    results = shop.meet(decks, foes, round(deals / len(decks)))
    found: Floats = scores_of(results) + leads_of(results) / 1000
    return found


def first_lines(shop: Workshop, known: Sequence[Cards], foes: Mix, deals: float) -> list[Line]:
    """A line for each faction, from the best of its known decks and a few random ones."""
    breeder = shop.breeder
    decks = list(dict.fromkeys([*known, *breeder.starters(shop.random, _STARTERS)]))
    ranked = [decks[n] for n in np.argsort(-merits(shop, decks, foes, deals), kind="stable")]
    best = {breeder.faction_of(deck): deck for deck in reversed(ranked)}
    lines = [Line.start(shop, deck, faction) for faction, deck in best.items() if faction]
    # Some games let a deck mix factions, which only a line that keeps to none can find.
    free = ranked[: max(_FREE_LINES - len(lines), breeder.mixes_factions(ranked[0]))]
    return [*lines, *(Line.start(shop, deck, None) for deck in free)]


def counter_decks(shop: Workshop, foes: Mix, known: Sequence[Cards], deals: float) -> list[Cards]:
    """A few finalists, the best first. `known` are legal decks to start from."""
    lines, sparring = first_lines(shop, known, foes, 0.02 * deals), foes
    ranked, scores = _ranked(shop, lines, foes, 0.005 * deals)
    if ranked[0].deck in known:
        ranked, scores = [ranked[0].following(shop, known), *ranked], np.append(scores[0], scores)
    lines, parents, tried = ranked, [ranked[0].deck], list[Cards]()
    for phase, (share, keep) in enumerate(_PHASES):
        hopes = _hopes(scores)
        improve(shop, lines, sparring, (share * deals * hopes / hopes.sum()).tolist())
        seeds = [] if phase else seed_lines(shop, lines, foes, round(0.02 * deals), 2)
        ranked, scores = _ranked(shop, lines, foes, 0.012 * deals)
        if scores.max() > SATURATED:  # There is little left to learn from these foes.
            sparring = foes.blended(Mix.even([line.deck for line in ranked[:keep]]), 0.5)
        tried += (line.deck for line in ranked[: keep + 1])
        parents[1:] = [line.deck for line in ranked[1:2]] or parents[1:]
        lines, scores = [*ranked[:keep], *seeds], scores[:keep]
        if seeds:
            seeded = merits(shop, [line.deck for line in seeds], foes, 0.003 * deals)
            scores = np.append(scores, seeded)
    best = lines[0].deck
    for parent in parents:
        best = [best, *crossed(shop, best, parent, foes, 0.04 * deals)][-1]
        tried.append(best)
    return polish(shop, lines[0], foes, [*known[:FINALISTS], *tried], 0.08 * deals)


def _ranked(
    shop: Workshop, lines: Sequence[Line], foes: Mix, deals: float
) -> tuple[list[Line], Floats]:
    scores = merits(shop, [line.deck for line in lines], foes, deals)
    order = np.argsort(-scores, kind="stable")
    return [lines[n] for n in order], scores[order]


def _hopes(scores: Floats) -> Floats:
    """How many games each line deserves. Only one that is very far behind gets fewer."""
    hopes: Floats = np.where(scores < scores.max() - _FAR_BEHIND, _LEAST_HOPE, 1)
    return hopes


def polish(
    shop: Workshop, line: Line, foes: Mix, decks: Sequence[Cards], deals: float
) -> list[Cards]:
    """Race the decks. Where games are cheap, race the winner's near copies too, several times."""
    breeder = shop.breeder
    races = min(1 + int(deals // (_MOST_RACING * _RACE_DEALS // 8)), _MOST_RACES)
    width = min(int(deals // races // _RACE_DEALS), _MOST_RACING)
    best = list(dict.fromkeys(decks))
    for _ in range(races):
        for changes in (1, 2) if width > len(best) else ():
            copies = line.copies(shop, 0.3, ((width - len(best)) // (3 - changes), changes))
            near = dict.fromkeys(map(breeder.tidy, copies))
            dead = breeder.dead(line.deck)
            best += (d for d in near if breeder.dead(d) <= dead and not breeder.faults(d))
        best = race(shop, list(dict.fromkeys(best)), foes, deals / races)
        line.deck = best[0]
    return best


def race(shop: Workshop, decks: Sequence[Cards], foes: Mix, deals: float) -> list[Cards]:
    """In three stages, after each of which the worse two thirds drop out."""
    totals = dict.fromkeys(decks, 0.0)
    for _ in range(3):
        alive = list(totals)
        for deck, merit in zip(alive, merits(shop, alive, foes, deals / 3), strict=True):
            totals[deck] += merit / len(alive)  # Later stages have more games, and count for more.
        alive.sort(key=lambda deck: -totals[deck])
        totals = {deck: totals[deck] for deck in alive[: max(len(alive) // 3, FINALISTS)]}
    return list(totals)
