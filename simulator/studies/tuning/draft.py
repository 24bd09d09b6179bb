"""A set with some edits made, each with its reason."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from simulator.games.game import Conditions
from simulator.inputs.cards.pool import Card
from simulator.inputs.decks.lists import DeckList
from simulator.runs.job import Job
from simulator.studies.tuning.edits import Editor, with_cards


class Edit(NamedTuple):
    """`way` is 1 to strengthen and -1 to weaken. `deck` is the one that it was made for, if any."""

    card: Card
    way: int
    reason: str
    deck: tuple[int, ...] = ()


@dataclass(frozen=True)
class Draft:
    """`edits` are by the card's place in the pool. `most` limits their steps."""

    original: Job
    editor: Editor
    most: int | None = None
    edits: Mapping[int, Edit] = field(default_factory=dict)

    @property
    def job(self) -> Job:
        return with_cards(self.original, {index: edit.card for index, edit in self.edits.items()})

    @property
    def steps(self) -> int:
        return sum(self.distance(index, edit.card) for index, edit in self.edits.items())

    def card(self, index: int) -> Card:
        return self.edits[index].card if index in self.edits else self.original.pool[index]

    def distance(self, index: int, card: Card) -> int:
        return self.editor.distance(self.original.pool[index], card)

    def editable(self) -> list[int]:
        return [index for index, card in enumerate(self.original.pool) if self.editor.dials(card)]

    def options(self, index: int, way: int, peers: Sequence[Card], is_far: bool) -> list[Card]:
        found = self.editor.options(self.card(index), way, peers, is_far)
        return [card for card in found if self.allows(index, card, way)]

    def allows(self, index: int, card: Card, way: int) -> bool:
        """A card keeps to the way of its first edit. One that went too far may only go back."""
        old, now = self.original.pool[index], self.card(index)
        goes_on = index not in self.edits or self.edits[index].way == way
        steps = self.steps - self.distance(index, now) + self.distance(index, card)
        return (
            self.editor.are_in_line(*((old, now, card) if goes_on else (old, card, now)))
            and (self.most is None or steps <= self.most)
            and self.editor.is_acceptable(old, card)
            and not (self.original.decks[0] and _is_illegal(with_cards(self.job, {index: card})))
        )

    def variants(self, options: Mapping[int, Sequence[Card]]) -> list[Job]:
        """The n-th has each card's n-th option, so that they are all tried side by side."""
        return [
            with_cards(self.job, {card: found[n] for card, found in options.items() if found[n:]})
            for n in range(max(map(len, options.values()), default=0))
        ]

    def with_edit(self, index: int, edit: Edit) -> "Draft":
        """A card's first edit gives its way and its reason."""
        if edit.card == self.original.pool[index]:
            return self.without(index)
        first = self.edits.get(index, edit)
        return replace(self, edits={**self.edits, index: first._replace(card=edit.card)})

    def without(self, *cards: int) -> "Draft":
        return replace(self, edits={i: edit for i, edit in self.edits.items() if i not in cards})

    def changes(self) -> Iterator[tuple[int, str]]:
        """Each edited cell: its card and its column."""
        for index, edit in self.edits.items():
            old = self.original.pool[index]
            yield from ((index, name) for name in old.values if old[name] != edit.card[name])


def _is_illegal(job: Job) -> bool:
    """A shared deck follows its sheet, and may break a rule by that."""
    listed = DeckList("", job.decks[0].cards if job.decks[0] else (), (), None, "")
    return any(job.game.violations(Conditions(job.pool, job.rule_sets[0]), listed))
