"""The best deck against a given mix: a line for each faction, the worse dropped, then a race."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from simulator.stats.intervals import Floats
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.combinations import seed_lines
from simulator.studies.decks.crossing import crossed, has_parts
from simulator.studies.decks.lines import DEAL_SPREAD, Line, improve
from simulator.studies.decks.workshop import Mix, Workshop, leads_of, scores_of

SATURATED = 0.95
FINALISTS = 4

_FREE_LINES = 3  # Where the cards have no factions.
_STARTERS = 3  # Random decks tried for each faction.
# Shares of the deals. Each phase has the lines that are kept after it, and ends with a ranking.
_STARTING, _CHOOSING, _SEEDING, _RANKING, _FINISHING = 0.02, 0.05, 0.025, 0.01, 0.16
_PHASES = ((0.19, 2), (0.18, 2), (0.13, 1), (0.1, 1), (0.09, 1))
_CROSSING = 0.08  # A part of finishing.
_FAR_BEHIND, _LEAST_HOPE = 0.25, 0.15  # A gap in score, and the part of its deals that it leaves.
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
    lines, sparring = first_lines(shop, known, foes, _STARTING * deals), foes
    lines, scores = _ranked(shop, lines, foes, _RANKING * deals / 2)
    # A faction with no known list is judged only once it has had a phase.
    behind = _far_behind(lines, scores, _RANKING * deals / 2)
    behind &= set(map(shop.breeder.faction_of, known))
    start = runner_up = lines[0].deck
    cautious, leaders, unspent = list[Line](), list(known[:FINALISTS]), _CHOOSING
    if start in known:
        if len(set(known)) > 1:  # A cautious line stays near its start, so that is chosen well.
            leaders, unspent = race(shop, known, foes, _CHOOSING * deals), 0
        start, cautious = leaders[0], [Line.cautious(shop, leaders[0], known)]
    lines, tried = [*cautious, *lines], list[Cards]()
    for phase, (share, places) in enumerate(_PHASES):
        hopes = np.array([_LEAST_HOPE if line.faction in behind else 1 for line in lines])
        spent = (share + unspent / len(_PHASES)) * deals
        improve(shop, lines, sparring, (spent * hopes / hopes.sum()).tolist())
        seeds = [] if phase else seed_lines(shop, lines, foes, round(_SEEDING * deals), 2)
        ranked, scores = _ranked(shop, lines, foes, _RANKING * deals)
        behind = _far_behind(ranked, scores, _RANKING * deals)
        keep = places + len(cautious) * (places > 1)  # It costs no other faction its place.
        if scores.max() > SATURATED:  # There is little left to learn from these foes.
            sparring = foes.blended(Mix.even([line.deck for line in ranked[:keep]]), 0.5)
        if len(ranked) > 1:
            runner_up = ranked[1].deck
        tried += (line.deck for line in ranked[: keep + 1])
        lines = [*ranked[:keep], *seeds]
    best, crossing = lines[0].deck, _CROSSING * deals * has_parts(shop)
    for other in (start, runner_up):
        best = crossed(shop, best, other, foes, crossing / 2)
        tried.append(best)
    return polish(shop, lines[0], foes, [*leaders, *tried], _FINISHING * deals - crossing)


def _ranked(
    shop: Workshop, lines: Sequence[Line], foes: Mix, deals: float
) -> tuple[list[Line], Floats]:
    scores = merits(shop, [line.deck for line in lines], foes, deals)
    order = np.argsort(-scores, kind="stable")
    return [lines[n] for n in order], scores[order]


def _far_behind(lines: Sequence[Line], scores: Floats, deals: float) -> set[str | None]:
    """The factions with no line near the best, allowing for the luck of so many deals."""
    least = scores.max() - _FAR_BEHIND - 2 * DEAL_SPREAD / sqrt(max(deals / len(lines), 1))
    near = {line.faction for line, score in zip(lines, scores, strict=True) if score >= least}
    return {line.faction for line in lines} - near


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
