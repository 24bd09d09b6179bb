"""The decks that players would build: those of --field, or else a short metagame's."""

from dataclasses import replace

import numpy as np

from simulator.games.game import Estimate, Game, Row
from simulator.runs.players import DEFAULT_PLAYER, is_simple
from simulator.stats.intervals import SIDE_SCORE, score_estimate
from simulator.studies.answers import Columns, Players, label_of
from simulator.studies.balance.inquiry import Inquiry
from simulator.studies.budget import deal_cost, deals_for
from simulator.studies.commands import meta
from simulator.studies.commands.compare import BASELINE
from simulator.studies.decks.breeding import Cards
from simulator.studies.decks.field import Field
from simulator.studies.decks.metagame import Metagame
from simulator.studies.decks.workshop import Workshop
from simulator.studies.tuning.bench import Bench
from simulator.studies.tuning.league import League, Scout

_TABLES = ("archetypes", "health", "staples", "lists")
_ROUNDS = 4
_FEWEST_DEALS, _MOST_DEALS = 2_000, 400_000
_LEAGUE = 0.12  # The part of the time that goes to the leaders.


def built_columns(game: Game) -> Columns:
    leaders = {"player": str, "deck": str, "games": int, **Estimate.types("score")}
    leaders |= {"hardest_opponent": str, **Estimate.types("hardest_score")}
    tables = meta.columns(game)
    return {**{name: tables[name] for name in _TABLES}, "leaders": leaders}


def builder_of(inquiry: Inquiry) -> Players:
    """A search plays so many games that only a quick player can lead it."""
    own = inquiry.job.players
    return own if own[0] == own[1] and is_simple(own[0], inquiry.game) else (DEFAULT_PLAYER,) * 2


def why_not(inquiry: Inquiry, seconds: float) -> str | None:
    """None if built decks can be studied. Where nobody builds any, the reason is empty."""
    game, job = inquiry.game, inquiry.job
    if game.shared_deck or inquiry.has_fixed_deck:
        return ""
    if job.field:
        return None
    is_affordable = seconds >= _FEWEST_DEALS * deal_cost(game, inquiry.rules, builder_of(inquiry))
    too_few = "That takes more games, or --field."
    return game.why_no_metagame(job.pool, inquiry.rules) or (None if is_affordable else too_few)


def study_decks(inquiry: Inquiry, seconds: float) -> tuple[League, Bench]:
    """The leaders are measured by the judge too, on the bench that comes back with them."""
    job = replace(inquiry.job, players=builder_of(inquiry), rule_sets=(inquiry.rules,))
    cost = deal_cost(job.game, inquiry.rules, job.players)
    job = replace(job, deals=deals_for((1 - _LEAGUE) * seconds, cost, _MOST_DEALS))
    plan = replace(inquiry.plan, job=job, precision=None, decks=(), variants={})
    study = meta.MetaStudy(plan, inquiry.runner, job.deals, _ROUNDS, confirms=False)
    if job.field:
        metagame = _given_field(study, Workshop(job, inquiry.runner))
    else:
        metagame, _ = study.search(BASELINE, job)
    for name in _TABLES:
        inquiry.answers.add(name, study.answers.rows[name])

    judges = dict.fromkeys([job.players, inquiry.judge])
    each = _LEAGUE * seconds / sum(deal_cost(job.game, inquiry.rules, own) for own in judges)
    bench = Bench(plan, inquiry.runner, dict.fromkeys(judges, deals_for(each, 1, 20_000)))
    league = Scout(bench, ()).measure(job, metagame)
    for judge, players in enumerate(judges):
        for place, name in enumerate(league.names):
            games, score = 2 * int(league.pairs[judge][place].sum()), league.score(judge, place)
            row = {"deck": name, "games": games, **score.columns("score")}
            row |= _hardest(league, place) if players == inquiry.judge else {}
            inquiry.answers.add("leaders", [row], player=label_of(players))
    return league, bench


def _hardest(league: League, place: int) -> Row:
    if len(league.leaders) == 1:
        return {}
    other = league.among.hardest_for(place)
    score = score_estimate(league.among.pairs[place, other], SIDE_SCORE)
    return {"hardest_opponent": league.names[other], **score.columns("hardest_score")}


def _given_field(study: meta.MetaStudy, shop: Workshop) -> Metagame:
    """At its own shares. Equal lists count as one."""
    job, breeder, shares = study.plan.job, shop.breeder, dict[Cards, tuple[str, int]]()
    for deck, weight in sorted(job.field, key=lambda each: -each.weight):
        cards = breeder.tidy(job.game.playable(breeder.conditions, deck.cards))
        name, earlier = shares.get(cards, (deck.name, 0))
        shares[cards] = name, earlier + weight
    metagame = Metagame(shop)
    field = metagame.field = Field(breeder, shares)
    field.measure(shop, 0.3 * job.deals, evenness=0.5)
    names, weights = zip(*shares.values(), strict=True)
    field.shares = np.array(weights) / sum(weights)
    study.describe(BASELINE, shop, field, names)
    study.check_health(BASELINE, shop, field)
    return metagame
