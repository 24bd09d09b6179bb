"""Rugby's card columns and rule options."""

from collections.abc import Iterator, Mapping

from simulator.games.game import bundled_folder
from simulator.games.rugby.state import MAX_DEALT, MAX_POINTS
from simulator.inputs.names import fold
from simulator.inputs.schema import Column, Kind, Schema, Value
from simulator.inputs.specs.rules import Option, RuleBook

KICK_OFF = "kick-off"
AT_ONCE, ATTEMPT = "at once", "attempt"


def _row_problems(row: Mapping[str, Value]) -> Iterator[str]:
    if row["points"] and fold(str(row["name"])) == fold(KICK_OFF):
        yield "the kick-off is never laid, so it cannot score. Empty its points."
    elif row["points"] and row["scores"] is None:
        yield f'the card has points, so its column scores must be "{AT_ONCE}" or "{ATTEMPT}".'


SCHEMA = Schema(
    columns=(
        Column("copies", Kind.INTEGER, ("count", "qty", "quantity"), high=MAX_DEALT, default=1),
        Column("attack", Kind.LIST, ("attacks", "offence", "offense", "offensive")),
        Column("defence", Kind.LIST, ("defences", "defense", "defenses", "defensive")),
        Column("points", Kind.INTEGER, ("pts",), high=MAX_POINTS, default=0),
        Column("scores", Kind.CHOICE, ("scoring",), choices={AT_ONCE: AT_ONCE, ATTEMPT: ATTEMPT}),
    ),
    check=_row_problems,
    in_play=lambda _: ("copies", "attack", "defence", "points"),
)

RULE_BOOK = RuleBook(
    options=(
        Option("may-pass", False, "A player who could lay a card may reject one instead"),
        Option("carry-on", True, "After a reject the top card stays; off, play restarts"),
        Option("open-kick-off", True, "An untouched kick-off is open to both players"),
        Option("answer-attempts", True, "An attempt can be answered; off, it scores at once"),
        Option("attempt-reject", False, "A player who cannot answer an attempt rejects a card"),
        Option("conceder-restarts", True, "The player who conceded kicks off; off, the scorer"),
        Option("restart-draw", True, "The player who kicks off after a score draws a ninth card"),
        Option("first-reject-on-top", True, "The second deck starts with the first reject"),
        Option("last-answer", True, "An attempt can still be answered once the decks have run out"),
    ),
    folder=bundled_folder("rugby") / "rules",
    default="standard",
)
