"""`play`: written-out games, told move by move."""

from collections import defaultdict
from typing import Unpack

from simulator.api.loading import Cards
from simulator.api.options import PoolOptions, Sources, spelt_out
from simulator.api.results import Call, frames
from simulator.api.scripts import followed
from simulator.games.game import Row
from simulator.games.story import story_columns
from simulator.result import Result


@spelt_out
def play(
    game: str, scripts: Sources, *, rules: str | None = None, **options: Unpack[PoolOptions]
) -> Result:
    """Play written-out moves. `rules` serves the scripts that name none."""
    call = Call(scripts=scripts, rules=rules, **options)
    loaded = Cards.load(game, options, rules or ())
    rows: dict[str, list[Row]] = defaultdict(list)
    for number, (origin, rule_set, story) in enumerate(followed(loaded, scripts, rules)):
        heading = [f"Script {number} ({origin}), rules {rule_set.label}"]
        for name, more in story.rows(number, heading).items():
            rows[name] += more
    return call.result(loaded.game, frames(story_columns(loaded.game), rows), pool=loaded.name)
