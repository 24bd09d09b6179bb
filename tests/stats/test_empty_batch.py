"""A small batch with a focus may play no game at all."""

from simulator.runs.plan import Plan
from simulator.runs.shards import ShardPlayer, Work
from simulator.stats.tables import Batch
from simulator.studies.answers import standings_of
from tests.conformance.cases import every_game
from tests.jobs import make_job


@every_game
def test_it_gives_no_verdict(game):
    job = make_job(game)
    (tally,) = ShardPlayer(Work.of(job))(range(0))
    standings = standings_of(Plan("simulate", job, None, None, None))
    rows = Batch(job.game, job.conditions(job.rule_sets[0]), "scripted", standings, tally).rows()
    assert rows["rules"] == []
    assert {(row["games"], row.get("verdict")) for row in rows["cards"]} == {(0, None)}
