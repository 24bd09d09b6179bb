"""What self-play is played on. A *course* is one rule set, one sheet and one source of decks."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import cycle, islice

import numpy as np

from simulator.errors import InputError
from simulator.games.openings import MAX_SEED
from simulator.inputs.cards.pool import Card, check_card
from simulator.runs.job import Job
from simulator.runs.shards import Work
from simulator.studies.tuning.edits import Editor, edited, with_cards

_FEWEST_SHEETS = 6
_EDITED = 0.6  # The share of the numbers that a varied sheet changes.
_STEPS = (-2, -1, 1, 2)


def plain_courses(job: Job, repeats: int = 1) -> list[Job]:
    """Each has a seed of its own.

    The first rule set has at least half of them, and is the only one with the field.
    """
    first, *others = (replace(job, rule_sets=(rules,), field=()) for rules in job.rule_sets)
    mains = [first, replace(first, field=job.field)] if job.field else [first]
    courses = [*islice(cycle(mains), max(len(mains), len(others))), *others] * repeats
    seeds = np.random.default_rng([job.seed, 1]).integers(MAX_SEED, size=len(courses))
    return [replace(course, seed=int(seed)) for course, seed in zip(courses, seeds, strict=True)]


def work_of(job: Job, vary: bool) -> Work:
    """With `vary`, half of the courses have edited cards."""
    repeats = -(-_FEWEST_SHEETS // len(plain_courses(job))) if vary else 1
    courses = plain_courses(replace(job, players=("random", "random")), repeats)
    works = list(map(Work.of, courses))
    for course in courses if vary else ():
        with suppress(InputError):  # An edited sheet may pass a limit of the game.
            works.append(Work.of(_varied(course)))
    return side_by_side(works)


def side_by_side(works: Iterable[Work]) -> Work:
    first, *others = works
    seatings = tuple(seating for work in (first, *others) for seating in work.seatings)
    return replace(first.without_cards(), seatings=seatings)


def _varied(job: Job) -> Job:
    rng = np.random.default_rng(job.seed)
    editor = Editor(job.game, job.pool, locked=["effect"])

    def vary(card: Card) -> Card:
        changed = card
        for dial in editor.dials(card):
            knob = dial.knob
            number = dial.read(card) + knob.step * int(rng.choice(_STEPS))
            if rng.random() < _EDITED and knob.low <= number <= knob.high:
                changed = edited(changed, dial.turned(card, number))
        return card if check_card(changed, job.game.schema) else changed

    varied = with_cards(job, dict(enumerate(map(vary, job.pool))))
    return replace(varied, seed=int(rng.integers(MAX_SEED)))
