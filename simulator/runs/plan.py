"""A plan: everything that decides a command's results, validated, and as plain data."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from simulator.runs.job import Job
from simulator.runs.trials import FixedDeck


@dataclass(frozen=True)
class Plan:
    """`tolerance` and `precision` are in points. `settings` are the command's own."""

    command: str
    job: Job
    tolerance: float | None = None
    tier: str | None = None
    precision: float | None = None
    settings: Mapping[str, Any] = field(default_factory=dict)
    variants: Mapping[str, Job] = field(default_factory=dict)
    decks: tuple[FixedDeck, ...] = ()  # Beside the job's.

    def finished(self) -> "Plan":
        """Less the copies of the user's workbooks, which only a run that may resume needs."""
        return replace(self, settings={k: v for k, v in self.settings.items() if k != "workbooks"})

    def to_json(self) -> dict[str, Any]:
        """All but the job, which is stored beside it."""
        return {
            "command": self.command,
            "tolerance": self.tolerance,
            "tier": self.tier,
            "precision": self.precision,
            "settings": dict(self.settings),
            "variants": {
                label: replace(job, networks={}).to_json() for label, job in self.variants.items()
            },
            "decks": [deck.to_json(self.job.pool) for deck in self.decks],
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any], job: Job) -> "Plan":
        return cls(
            command=stored["command"],
            job=job,
            tolerance=stored["tolerance"],
            tier=stored["tier"],
            precision=stored["precision"],
            settings=stored["settings"],
            variants={
                label: replace(Job.from_json(each), networks=job.networks)
                for label, each in stored["variants"].items()
            },
            decks=tuple(FixedDeck.from_json(deck, job.pool) for deck in stored["decks"]),
        )
