"""Following written-out games."""

from simulator.api.loading import Cards, listed
from simulator.api.options import Sources
from simulator.errors import InputError
from simulator.games.game import Row
from simulator.games.script_values import text_list
from simulator.games.story import Story
from simulator.inputs.files import as_path
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems
from simulator.inputs.specs.rules import Rules, read_rules
from simulator.inputs.specs.scripts import read_scripts


def followed(loaded: Cards, scripts: Sources, rules: str | None) -> list[tuple[str, Rules, Story]]:
    """Each script's origin and rules, and its game as far as it goes."""
    default, problems, stories = read_rules(rules, loaded.game.rule_book), Problems(), []
    settled: dict[str, tuple[Cards, Rules]] = {}
    for origin, script in [
        each for path in listed(scripts) for each in read_scripts(as_path(path))
    ]:
        with problems.gather(f"{origin}: "):
            rule_set = _rules_of(loaded, script, default)
            if rule_set.label not in settled:
                cards = loaded.under(rule_set.label)
                settled[rule_set.label] = cards, cards.with_format(rule_set)
            cards, rule_set = settled[rule_set.label]
            stories.append((origin, rule_set, _follow(cards, rule_set, script)))
    problems.raise_any()
    for cards, rule_set in settled.values():
        cards.warn_of_idle([rule_set])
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
