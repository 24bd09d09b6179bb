"""A view of each card, for a report's page and for `explain`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from simulator.inputs.problems import listing
from simulator.render.cells import Column
from simulator.render.findings import advice
from simulator.render.findings.wording import series
from simulator.render.measures import Row, excludes, points
from simulator.render.reading import first_rules, grouped, judge_of, leading_cards, rows_of
from simulator.render.screens.page import Page
from simulator.render.screens.studies import add_notes, headed
from simulator.render.text import counted, level_name, printable
from simulator.result import Result

_VERDICTS = {
    "strong": "It is too strong.",
    "weak": "It is too weak.",
    "fair": "It is fair.",
    "unclear": "Its verdict is unclear.",
}
_LEAST_SHARE = 0.005  # Of a deck that is named.
_MOST_LINES = 120  # Of a game in the terminal.
_CURVE_HEIGHT, _CURVE_WIDTH = 5, 60


class Level(NamedTuple):
    """A gap and its interval, in points."""

    player: str
    gap: list[float]
    reading: str


class Part(NamedTuple):
    """`cards` are those that its text names."""

    title: str
    text: str
    cards: Sequence[str] = ()


class Tale(NamedTuple):
    """A game, and its winner's chances after some of its moves."""

    lines: list[str]
    moves: list[int]
    chances: list[float]


@dataclass(frozen=True)
class Portrait:
    """`game` is the one that it decided, which the last of its `parts` introduces."""

    name: str
    numbers: str
    effect: str
    verdict: str
    tolerance: float
    levels: list[Level]
    parts: list[Part]
    game: int | None


class Gallery(NamedTuple):
    portraits: list[Portrait]
    tales: dict[int, Tale]

    def to_json(self) -> dict[str, Any]:
        cards = [_shown(asdict(each)) for each in self.portraits]
        return {"cards": cards, "games": {game: _shown(tale) for game, tale in self.tales.items()}}


def _shown(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _shown(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_shown, value))
    return printable(value) if isinstance(value, str) else value


def gallery_of(result: Result) -> Gallery:
    if not (printed := rows_of(result, "printed")) or result["cards"].is_empty():
        return Gallery([], {})
    painter, chances = _Painter(result), grouped(rows_of(result, "chances"), "game")
    tales = {
        int(game): Tale(
            [row["line"] for row in rows],
            [row["move"] for row in chances[game]],
            [row["chance"] for row in chances[game]],
        )
        for game, rows in grouped(rows_of(result, "stories"), "game").items()
    }
    return Gallery(list(map(painter.portrait, printed)), tales)


class _Painter:
    def __init__(self, result: Result) -> None:
        self.result, rules = result, first_rules(result)
        self.leading = {row["card"]: row for row in leading_cards(result)}
        self.levels = grouped((r for r in rows_of(result, "cards") if r["rules"] == rules), "card")
        self.rows: Mapping[str, Mapping[str, list[Row]]] = {
            table: grouped(rows_of(result, table), "card")
            for table in ("effects", "partners", "lists", "decided")
        }
        self.shares = {row["deck"]: row["share"] for row in rows_of(result, "archetypes")}

    def portrait(self, printed: Row) -> Portrait:
        name, result = printed["card"], self.result
        own, rows = self.leading.get(name, {}), self.levels[name]
        verdict = (
            "It has no verdict: it was not played enough, or has no peers to be compared with."
        )
        if own.get("verdict"):
            sentences = _VERDICTS[own["verdict"]], advice.gap_in_words(result, own)
            verdict = " ".join([*sentences, advice.second_opinion(result, rows)]).strip()
        judged = [row for row in rows if row["verdict"] and _says_something(row)]
        ranked = advice.levels_of(result, judged)
        decided = self.rows["decided"][name]
        parts = [*self._use(own), *self._effect(name), *self._company(name), *self._decks(name)]
        return Portrait(
            name,
            printed["numbers"],
            printed["effect"] or "",
            verdict,
            100 * own.get("tolerance", 0),
            list(map(_level, [*ranked, *(row for row in judged if row not in ranked)])),
            [*parts, self._game(decided)],
            decided[0]["game"] if decided else None,
        )

    def _use(self, own: Row) -> Iterator[Part]:
        if own.get("used") is not None:
            player = level_name(judge_of(self.result))
            text = f"The {player} player uses it in {own['used']:.0%} of its games."
            yield Part("Use", text)

    def _effect(self, name: str) -> Iterator[Part]:
        for row in self.rows["effects"][name]:
            text = f"It adds {points(row, 'worth', ' points')} to the card's gap"
            left = 100 * (self.leading[name]["tier_delta"] - row["worth"])
            rest = f", which is {left:+z.1f} without it"
            yield Part(
                "Its effect", text + (rest if excludes(row, "worth") else ": nothing clear") + "."
            )

    def _company(self, name: str) -> Iterator[Part]:
        if self.result.run.get("field") or (
            any(self.result.run["decks"]) and not self.result.run["shared_deck"]
        ):
            return
        by_relation = grouped(self.rows["partners"][name], "relation")
        for relation, title in (("partner", "Best partners"), ("enemy", "Worst enemies")):
            rows = by_relation[relation]
            named = [f"{row['other']} ({100 * row['shift']:+.1f})" for row in rows]
            text = "None stands out from the noise."
            if rows:
                text = f"{series(named)}, in points beyond what the two cards' strengths predict."
            yield Part(title, text, [row["other"] for row in rows])

    def _decks(self, name: str) -> Iterator[Part]:
        if not self.shares:
            return
        decks = [
            f"{row['deck']} ({row['copies']} in it, {self.shares[row['deck']]:.0%} of play)"
            for row in self.rows["lists"][name]
            if self.shares[row["deck"]] >= _LEAST_SHARE
        ]
        summary = advice.in_built_decks(self.result, name, "it")
        text = f"{summary} It is in {listing(decks, 4)}." if decks else "No built deck plays it."
        yield Part("Decks", text.strip())

    def _game(self, decided: Sequence[Row]) -> Part:
        if not decided:
            hint = " evenhand explain looks for longer." * (self.result.run["command"] == "report")
            return Part("A game that it decided", f"None was found.{hint}")
        row = decided[0]
        instead = (
            "Kept out of the opening hand"
            if self.result.run["shared_deck"]
            else "With a peer in its place"
        )
        return Part(
            "A game that it decided",
            f"The {row['winner']} player used it and won, in {row['player']} play. {instead}, the "
            "same deal was not won. The curve is that player's chance of winning as it saw it, "
            "with a draw as half.",
        )


def _says_something(row: Row) -> bool:
    return bool(row["tier_delta_high"] - row["tier_delta_low"] < 1)


def _level(row: Row) -> Level:
    gap = [round(100 * row[f"tier_delta{end}"], 1) for end in ("", "_low", "_high")]
    return Level(level_name(row["player"]), gap, f"{points(row, 'tier_delta')}, {row['verdict']}")


def explanation(result: Result) -> str:
    page, gallery = headed(result, counted(result.run["total_games"], "game")), gallery_of(result)
    for card in gallery.portraits:
        page.line()
        page.paragraph(f"{card.name}: {card.numbers}", "bold")
        for text in filter(None, (card.effect, card.verdict)):
            page.paragraph(text)
        if card.levels:
            page.line()
            players, _, readings = zip(*card.levels, strict=True)
            columns = Column("player", list(players)), Column("gap, in points", list(readings))
            page.table(columns, page.width)
        page.line()
        for part in card.parts:
            page.paragraph(f"{part.title}: {part.text}")
        if card.game is not None:
            _add_tale(page, gallery.tales[card.game], card.name)
    add_notes(page, result)
    return str(page)


def _add_tale(page: Page, tale: Tale, name: str) -> None:
    width, last = min(_CURVE_WIDTH, page.width - 7), tale.moves[-1]
    by_column = {
        round(move / last * (width - 1)): round(chance * (_CURVE_HEIGHT - 1))
        for move, chance in zip(tale.moves, tale.chances, strict=True)
    }
    page.line()
    for height in reversed(range(_CURVE_HEIGHT)):
        marks = "".join(" *"[by_column.get(column) == height] for column in range(width))
        page.line(f"{height / (_CURVE_HEIGHT - 1):>4.0%} |{marks}".rstrip())
    page.line(f"      move 1{last:>{width - 6}}")
    page.line()
    is_long = len(tale.lines) > _MOST_LINES
    if is_long:
        page.paragraph("The lines that name it (--table stories has the whole game):", "dim")
    for line in tale.lines:
        if not is_long or name in line or line is tale.lines[-1]:
            page.line(line, "bold" * (name in line))
