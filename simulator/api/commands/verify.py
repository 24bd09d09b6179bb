"""`verify`: the conformance checks."""

from typing import Unpack

from simulator.api.options import DeckOptions, RuleOptions, defaults_of, spelt_out
from simulator.api.planning import plan_job
from simulator.api.results import Call, frames
from simulator.api.sources.loading import Cards
from simulator.result import Result
from simulator.runs import conformance


@spelt_out
def verify(game: str, *, seed: int | None = None, **options: Unpack[RuleOptions]) -> Result:
    """Check that games end, moves are legal, nothing peeks, replays match and no index is out.

    The table is `checks`. A failed check raises nothing.
    """
    call, loaded = Call(**options), Cards.load(game, options, options["rules"])
    given = DeckOptions(**defaults_of(DeckOptions))  # type: ignore[typeddict-item]
    given["seed"], rows = seed or 0, []
    rule_sets = loaded.rule_sets(options["rules"], options["ban"])
    for rules in rule_sets:
        under = f" under {rules.label}" * (len(rule_sets) > 1)
        checks = conformance.verify(plan_job(loaded, [rules], given))
        rows += [row | {"check": row["check"] + under} for row in checks]
    tables = frames({"checks": {"check": str, "passed": bool, "message": str}}, {"checks": rows})
    return call.result(loaded.game, tables, pool=loaded.name, seed=given["seed"])
