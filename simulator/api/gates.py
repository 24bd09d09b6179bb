"""`--fail-on`: the verdicts that a designer's checks do not accept."""

from collections.abc import Mapping
from dataclasses import dataclass

import polars as pl

from simulator.api.options import Texts
from simulator.api.sources.loading import listed
from simulator.errors import InputError
from simulator.games.game import Row
from simulator.inputs.cards.pool import Pool
from simulator.inputs.names import suggest
from simulator.runs.plan import Plan
from simulator.runs.players import DEFAULT_PLAYER
from simulator.studies.answers import label_of

_VERDICTS = ("strong", "weak", "unclear")


@dataclass(frozen=True)
class Gate:
    verdicts: frozenset[str]
    allowed: frozenset[str]

    @classmethod
    def read(cls, fail_on: Texts | None, allow: Texts | None, pool: Pool) -> "Gate":
        words = [word.strip().lower() for text in listed(fail_on or ()) for word in text.split(",")]
        for word in words:
            if word not in _VERDICTS:
                raise InputError(
                    f'--fail-on takes strong, weak and unclear, not "{word}".'
                    + suggest(word, _VERDICTS)
                )
        names = listed(allow or ())
        if names and not words:
            raise InputError("--allow exempts a card from --fail-on, which is not given.")
        if unknown := [
            f"--allow: {pool.unknown(name)}" for name in names if pool.find(name) is None
        ]:
            raise InputError(*unknown)
        return cls(frozenset(words), frozenset(pool[pool.index(name)].name for name in names))

    def facts(self, tables: Mapping[str, pl.DataFrame], plan: Plan, judge: str | None) -> Row:
        """For `Result.run`: the cards that `failed`, and how many passed only as `unproven`."""
        if not self.verdicts:
            return {"failed": [], "unproven": 0}
        cards = self._judged(tables, plan, judge).filter(~pl.col("card").is_in(self.allowed))
        failed = cards.filter(pl.col("verdict").is_in(self.verdicts))
        unproven = cards.filter(verdict="unclear").height * ("unclear" not in self.verdicts)
        return {
            "failed": failed.select("rules", "card", "verdict").to_dicts(),
            "unproven": unproven,
            "gated": cards["verdict"].count(),
        }

    @staticmethod
    def _judged(tables: Mapping[str, pl.DataFrame], plan: Plan, judge: str | None) -> pl.DataFrame:
        """By --player, or a report's judge; in a comparison, the variants. Or else by impact."""
        own = label_of(plan.job.players)
        cards = tables["cards"].filter(player=judge if judge and own == DEFAULT_PLAYER else own)
        if plan.variants:
            cards = cards.filter(pl.col("variant").is_in(list(plan.variants)))
            cards = cards.with_columns(rules=pl.col("variant"))
        if cards["verdict"].is_null().all() and "impact" in tables:
            cards = tables["impact"]
        if cards["verdict"].is_null().all():
            raise InputError(
                "--fail-on has nothing to go by, as no card got a verdict. Cards need random "
                "decks, and peers to be compared with."
            )
        return cards


OPEN = Gate(frozenset(), frozenset())
