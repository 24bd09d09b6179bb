"""The options that commands share, in typed groups.

An entry here is a keyword argument, a command-line option and a key of study files, all at once.
Its type gives its default: nothing, off, or an empty list. Imports nothing heavy.
"""

import inspect
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, Any, NamedTuple, TypedDict, TypeVar, cast, get_args, get_type_hints

from simulator.inputs.files import Source, noting_reads

F = TypeVar("F", bound=Callable[..., Any])

Sources = Source | Sequence[Source]
Texts = str | Sequence[str]
Amount = float | str | None


class Flag(NamedTuple):
    """On the command line. `name` is for one that is not the keyword's, and may add a short one."""

    metavar: str
    help: str
    name: str = ""


RULES = "A rule set, switches and key=value options, joined by commas: ff8,same,no-combo."
PLAYER = "Who plays, as in random, scripted (the default), learned or search:200."
EFFORT = "How much to play: quick, standard (the default) or deep."


class PoolOptions(TypedDict, total=False):
    cards: Annotated[
        Sources, Flag("SET|PATH", "A bundled card set, a file or a folder. Repeat to merge.")
    ]
    columns: Annotated[
        str | None,
        Flag(
            "SPEC",
            "Names for the card file's columns: all in order (name,north,...), or by header "
            '("north=Top Value").',
        ),
    ]
    where: Annotated[
        str | None, Flag("EXPR", 'Keep only the cards that match, as in "level <= 3".')
    ]
    patch: Annotated[
        Texts, Flag("CARD:COLUMN=VALUE", "Edit a card for this command only. Repeatable.")
    ]


class RuleOptions(PoolOptions, total=False):
    ban: Annotated[Source | None, Flag("FILE", "A list of banned card names.")]
    rules: Annotated[Texts, Flag("SPEC", f"{RULES} Repeat for a result per rule set.")]


class WorkerOptions(TypedDict, total=False):
    workers: Annotated[
        int | None, Flag("N", "Processes to use. Default: one per core.", "-j --workers")
    ]
    scheduler: Annotated[
        str | None, Flag("ADDRESS", "Play on a Dask cluster, as in tcp://host:8786.")
    ]
    progress: bool  # The command line shows a bar on a terminal.


class SavingOptions(WorkerOptions, total=False):
    """These change no result."""

    out: Annotated[Source | None, Flag("DIR", "Save the run, its tables and its plots here.")]
    force: Annotated[bool, Flag("", "Let --out overwrite an earlier run.")]


class PlayOptions(RuleOptions, SavingOptions, total=False):
    known_decks: Annotated[bool, Flag("", "Players know the opposing deck's list.")]
    allow_illegal: Annotated[bool, Flag("", "Play a deck that breaks the deck rules.")]
    players: Annotated[
        Texts, Flag("SPEC", f"{PLAYER} Once: both sides. Twice: sides A and B.", "--player")
    ]
    games: Annotated[int | str | None, Flag("N", "How many games to play.", "-n --games")]
    precision: Annotated[
        Amount,
        Flag(
            "POINTS",
            "Play until the headline interval is within this many percentage points. "
            "-n is then the cap.",
        ),
    ]
    seed: Annotated[int | None, Flag("N", "The same seed plays the same games. Default: random.")]


class FieldOptions(PlayOptions, total=False):
    field: Annotated[
        Source | None,
        Flag("DIR", "Decks come from this saved meta run or folder of decks, not at random."),
    ]


class OpponentOptions(TypedDict, total=False):
    opponent: Annotated[
        str | None,
        Flag(
            "NAME",
            "A computer opponent of Final Fantasy XIV: its deck, its rules and its card set. "
            "--rules adds to its rules.",
        ),
    ]


class ScriptOptions(PoolOptions, OpponentOptions, total=False):
    pass


class DeckOptions(FieldOptions, OpponentOptions, total=False):
    decks: Annotated[
        Sources,
        Flag(
            "DECK",
            "A bundled name or a file. Once: side A's. Twice: A's and B's. A side without one "
            "gets a random legal deck each deal. Where both sides share a deck: once, in place of "
            "the card sheet's copies.",
            "--deck",
        ),
    ]


class TierOptions(FieldOptions, total=False):
    tolerance: Annotated[
        Amount,
        Flag(
            "POINTS",
            "A card within this many percentage points of its tier is fair. Default: the game's.",
        ),
    ]
    tier: Annotated[str | None, Flag("COLUMN", "The column that makes cards peers.")]


class BatchOptions(DeckOptions, TierOptions, total=False):
    fail_on: Annotated[
        Texts,
        Flag(
            "VERDICTS",
            "Name the cards with these verdicts and exit with 4: strong,weak or "
            "strong,weak,unclear. The seed then defaults to 0.",
        ),
    ]
    allow: Annotated[Texts, Flag("CARD", "Exempt a card from --fail-on. Repeatable.")]


class VariantOptions(TypedDict, total=False):
    vs_rules: Annotated[Texts, Flag("SPEC", "A variant: rules on top of the baseline's.")]
    vs_cards: Annotated[Sources, Flag("SET|PATH", "A variant: another card sheet.")]
    vs_patch: Annotated[Texts, Flag("CARD:COLUMN=VALUE", "A variant: an edited card.")]
    vs_ban: Annotated[Sources, Flag("FILE", "A variant: these cards banned too.")]


class CompareOptions(VariantOptions, BatchOptions, total=False):
    pass


class MetaOptions(VariantOptions, PlayOptions, total=False):
    pass


class TrainOptions(RuleOptions, SavingOptions, total=False):
    field: Annotated[
        Source | None,
        Flag("DIR", "A saved meta run or folder of decks, for half of the first rule set's games."),
    ]
    games: Annotated[
        int | str | None,
        Flag("N", "Games of self-play, as in 250k. Default: by --effort.", "-n --games"),
    ]
    seed: Annotated[int | None, Flag("N", "The same seed trains the same way. Default: random.")]


class SkillOptions(TypedDict, total=False):
    effort: Annotated[str | None, Flag("LEVEL", EFFORT)]
    skills: Annotated[
        Texts,
        Flag(
            "SPEC",
            "A level of play to judge the cards at. Repeatable. Default: random, scripted, "
            "learned and guided search.",
            "--skill",
        ),
    ]


class ExplainOptions(SkillOptions, TierOptions, total=False):
    pass


class ReportOptions(SkillOptions, BatchOptions, total=False):
    focus: Annotated[
        Sources,
        Flag("SET|PATH", "Put these cards first, and spend the games on them. Repeatable."),
    ]
    since: Annotated[
        Source | None, Flag("RUN_DIR", "Also say what changed since this earlier report.")
    ]
    matchups: Annotated[
        Sources,
        Flag(
            "DECK",
            "A deck, or a folder of decks, for the round robin. Repeatable. Default: the bundled "
            "decks that can be played.",
            "--matchup",
        ),
    ]


class Option(NamedTuple):
    keyword: str
    type: Any
    flag: Flag | None

    @property
    def repeats(self) -> bool:
        return self.type in (Texts, Sources)

    @property
    def default(self) -> Any:
        return () if self.repeats else False if self.type is bool else None

    @property
    def names(self) -> list[str]:
        """On the command line, the long one last."""
        return ((self.flag and self.flag.name) or "--" + self.keyword.replace("_", "-")).split()


def options_of(group: type) -> list[Option]:
    return [
        Option(keyword, bool, None) if hint is bool else Option(keyword, *get_args(hint))
        for keyword, hint in get_type_hints(group, include_extras=True).items()
    ]


def defaults_of(group: type) -> dict[str, Any]:
    return {option.keyword: option.default for option in options_of(group)}


def spelt_out(function: F) -> F:
    """Show `**options: Unpack[Group]` to `help()` as keywords, refuse others, and fill defaults."""
    return spelt_out_as_given(function, fill=True)


def spelt_out_as_given(function: F, fill: bool = False) -> F:
    """For a function that must know which options were given. A switch then defaults to None."""
    signature = inspect.signature(function)
    *own, rest = signature.parameters.values()
    for option in options_of(get_args(rest.annotation)[0]):
        default = None if option.type is bool and option.flag and not fill else option.default
        own.append(
            inspect.Parameter(
                option.keyword, rest.KEYWORD_ONLY, default=default, annotation=option.type
            )
        )
    signature = signature.replace(parameters=own)

    @wraps(function)
    def call(*arguments: Any, **keywords: Any) -> Any:
        try:
            given = signature.bind(*arguments, **keywords)
        except TypeError as error:
            raise TypeError(f"{function.__name__}() {error}") from None
        if fill:
            given.apply_defaults()
        with noting_reads():
            return function(*given.args, **given.kwargs)

    vars(call)["__signature__"] = signature
    return cast(F, call)
