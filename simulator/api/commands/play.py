"""`play` and `replay`: single games, told move by move."""

from collections import defaultdict
from contextlib import nullcontext
from dataclasses import replace

from simulator.api.loading import Cards, Sources, Texts, listed
from simulator.api.results import Call, frames
from simulator.engine.program import load_program
from simulator.engine.stepper import Stepper
from simulator.errors import InputError
from simulator.games import find_game
from simulator.games.game import Row
from simulator.games.script_values import text_list
from simulator.games.story import Story, story_columns
from simulator.inputs.files import Source, as_path
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems
from simulator.inputs.specs.rules import Rules, read_rules
from simulator.inputs.specs.scripts import read_scripts
from simulator.result import Result
from simulator.runs.agents import Host, Lineup
from simulator.runs.folder import load_job
from simulator.runs.job import Job
from simulator.runs.players import players_again


def play(
    game: str,
    scripts: Sources,
    *,
    cards: Sources = (),
    columns: str | None = None,
    where: str | None = None,
    patch: Texts = (),
    rules: str | None = None,
) -> Result:
    """Play written-out moves. `rules` serves the scripts that name none."""
    call = Call(
        scripts=scripts, cards=cards, columns=columns, where=where, patch=patch, rules=rules
    )
    loaded = Cards.load(find_game(game), cards, columns, where, patch)
    rows: dict[str, list[Row]] = defaultdict(list)
    for number, (origin, rule_set, story) in enumerate(followed(loaded, scripts, rules)):
        heading = [f"Script {number} ({origin}), rules {rule_set.label}"]
        for name, more in story.rows(number, heading).items():
            rows[name] += more
    return call.result(loaded.game, frames(story_columns(loaded.game), rows), pool=loaded.name)


def followed(loaded: Cards, scripts: Sources, rules: str | None) -> list[tuple[str, Rules, Story]]:
    """Each script's origin and rules, and its game as far as it goes."""
    default, problems, stories = read_rules(rules, loaded.game.rule_book), Problems(), []
    for origin, script in [
        each for path in listed(scripts) for each in read_scripts(as_path(path))
    ]:
        with problems.gather(f"{origin}: "):
            rule_set = _rules_of(loaded, script, default)
            stories.append((origin, rule_set, _follow(loaded, rule_set, script)))
    problems.raise_any()
    return stories


def _rules_of(loaded: Cards, script: Row, default: Rules) -> Rules:
    spec = script.get("rules")
    if not isinstance(spec, str | None):
        raise InputError(f'"rules" must be one text, as --rules takes it, not {spec!r}.')
    return default if spec is None else read_rules(spec, loaded.game.rule_book)


def _follow(loaded: Cards, rules: Rules, script: Row) -> Story:
    game = loaded.game
    keys = ["rules", *game.script_keys, "moves"]
    for key in script:
        if key not in keys:
            raise InputError(
                f'A script has no key "{key}".{suggest(key, keys)} The keys are {", ".join(keys)}.'
            )
    setup, state = game.open_script(loaded.pool, rules, script)
    story = Story(game, loaded.pool, setup, state, 0)
    for turn, text in enumerate(text_list(script, "moves"), 1):
        try:
            story.play_written(text)
        except InputError as error:
            raise InputError(f'move {turn}, "{text}", is illegal. {error}') from None
    return story


def replay(
    run_dir: Source, number: int, *, rules: str | None = None, players: Texts = ()
) -> Result:
    """Tell a game of a saved run, counted from 0, under its first rule set or the one named.

    `players` must name the run's Python players again: a run folder alone never runs code.
    """
    call = Call(run_dir=run_dir, number=number, rules=rules)
    job = load_job(as_path(run_dir))
    if not 0 <= number < 2 * job.deals:
        raise InputError(f"There is no game {number}: the run has games 0 to {2 * job.deals - 1}.")
    job = replace(job, players=players_again(job.players, listed(players)))
    rule_set = _saved_rules(job, rules)
    lineup = Lineup.of(job.trial(rule_set))
    setup, match = job.seat(rule_set)
    stepper = Stepper(load_program(job.game.kernels), setup, match)
    state, first = stepper.start(number), number % 2
    story = Story(job.game, job.pool, setup, state, first)
    host = lineup and Host(job.game, stepper.program, lineup, state, setup, stepper.scratch)
    with host.serving(match) if host else nullcontext():
        while not story.finished:
            story.play(stepper.choose(state))

    heading = [
        f"{job.game.title}, game {number} of seed {job.seed}, rules {rule_set.label}",
        f"First: {_side(job, first)}. Second: {_side(job, 1 - first)}.",
    ]
    tables = frames(story_columns(job.game), story.rows(0, heading))
    return call.result(job.game, tables, seed=job.seed, players=list(job.players))


def _saved_rules(job: Job, label: str | None) -> Rules:
    for rules in job.rule_sets:
        if label is None or "".join(label.split()) == "".join(rules.label.split()):
            return rules
    labels = ", ".join(f'"{rules.label}"' for rules in job.rule_sets)
    raise InputError(f'The run has no rule set "{label}". It has {labels}.')


def _side(job: Job, side: int) -> str:
    deck = job.decks[side]
    return f"side {'AB'[side]} ({job.players[side]}, {deck.name if deck else 'random deck'})"
