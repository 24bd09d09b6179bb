"""What a report says, and in what order. A part with nothing to show is left out."""

from collections.abc import Iterator, Mapping, Sequence

import polars as pl

from simulator.render.reading import PERFECT, command_of, has_fixed_deck, rows_of, telling
from simulator.render.report import explanations
from simulator.render.report.command import command_line
from simulator.render.report.document import (
    Block,
    Bullets,
    Command,
    Document,
    Paragraph,
    Picture,
    Section,
    Table,
)
from simulator.render.report.tables import outliers_first, presented
from simulator.render.terminal import heading
from simulator.render.text import counted, players_of, sides, sides_differ
from simulator.result import Result

# Each section's pictures (NAME.png) and tables, in order.
_OUTLINE = {
    "Edits": ("edits", "tuning", "verdicts"),
    "The deck": ("built", "scores"),
    "Variants": ("variants.png", "variants", "card_shifts.png", "card_shifts"),
    "First-player advantage": ("first_player.png", "first_player", "rules.png", "rules", "skills"),
    "Cards by tier": ("cards.png", "card_skill", "cards"),
    "Impact": ("impact.png", "impact"),
    "Card use": ("card_use",),
    "Dominated cards": ("dominated",),
    "Synergies": ("synergies",),
    "Factions": ("factions",),
    "Power against cost": ("power.png",),
    "Rule switches": ("switches.png", "switches"),
    "Matchups": ("matchups.png", "ratings.png", "ratings", "matchups"),
    "Game length and swings": ("lengths.png", "course"),
}
_PLACED = {"findings", "lengths", "margins"}.union(*_OUTLINE.values())
_KINDS = {
    "report": "balance report",
    "compare": "comparison",
    "simulate": "simulation",
    "tune": "tuning",
    "build": "deck search",
}
_CARD_COLUMNS = (
    *("card", "verdict", "^tier_delta.*$", "variant", "rules", "player", "kind", "tier"),
    *("^score.*$", "games", "win_rate", "draws", "tolerance", "games_needed"),
)


def document_of(result: Result, pictures: Mapping[str, bytes]) -> Document:
    run, command = result.run, command_of(result)
    sections = [Section("Findings" if "findings" in result else "Notes", list(_findings(result)))]
    for title, parts in _OUTLINE.items():
        if blocks := list(_blocks(result, pictures, parts)):
            sections.append(Section(title, [Paragraph(_explanation(result, title)), *blocks]))
        elif title in explanations.NOTHING_FOUND and _was_sought(result, parts[0]):
            sections.append(Section(title, [Paragraph(explanations.NOTHING_FOUND[title])]))
    own = [name for name in result if name not in _PLACED]
    sections.append(Section(f"More on {run['title']}", list(_blocks(result, {}, own))))
    sections.append(Section("Method", list(_method(result))))
    players = [players_of(run)] if command in ("matchups", "build") else sides(run)
    return Document(
        f"{run['title']}: {_KINDS.get(command, command)}",
        ". ".join([f"Cards: {run['pool']}", *players, f"{_games(result)}, seed {run['seed']}."]),
        [section for section in sections if section.blocks],
    )


def _was_sought(result: Result, part: str) -> bool:
    """A fixed deck's cards have no scores of their own to pair or to plot."""
    if part == "dominated":
        return part in result
    return "synergies" in result and not has_fixed_deck(result)


def _games(result: Result) -> str:
    if "total_games" in result.run:
        return f"{counted(result.run['total_games'], 'game')} in all"
    each = {
        "matchups": "pairing, at most",
        "compare": "variant",
        "tune": "measurement",
        "build": "measurement",
    }.get(command_of(result), "rule set")
    return f"{counted(result.run['games'], 'game')} per {each}"


def _findings(result: Result) -> Iterator[Block]:
    if rows := rows_of(result, "findings"):
        yield Paragraph(explanations.FINDINGS)
        yield Bullets([row["finding"] for row in rows])
    yield from (Paragraph(f"Note: {note}") for note in result.run["notes"])


def _explanation(result: Result, title: str) -> str:
    if title == "Cards by tier" and has_fixed_deck(result):
        return explanations.FIXED_DECK
    if title == "Impact" and result.run.get("shared_deck"):
        return explanations.SHARED_IMPACT
    if title == "First-player advantage" and any(
        row["player"] == PERFECT for row in rows_of(result, "first_player")
    ):
        return explanations.SECTIONS[title] + explanations.PERFECT_PLAY
    return explanations.SECTIONS[title]


def _blocks(result: Result, pictures: Mapping[str, bytes], parts: Sequence[str]) -> Iterator[Block]:
    for part in parts:
        name = part.removesuffix(".png")
        title = explanations.TITLES.get(name, heading(name))
        if name != part:
            if name in pictures:
                yield Picture(name, f"Plot: {title}", pictures[name])
        elif name in result and (frame := _arranged(result, name)).height:
            yield Table(name, title, presented(frame))


def _arranged(result: Result, name: str) -> pl.DataFrame:
    """The rows and columns worth reading, the notable first."""
    frame = result[name]
    match name:
        case "cards":
            wanted = [c for c in _CARD_COLUMNS if c in frame.columns or c.startswith("^")]
            frame = outliers_first(frame.filter(pl.col("games") > 0), "tier_delta").select(wanted)
        case "impact":
            frame = outliers_first(frame, "impact")
        case "card_shifts":
            frame = frame.sort(~pl.col("edited"), ~pl.col("clear"), -pl.col("delta").abs())
        case "card_skill":
            frame = frame.sort(pl.col("agreement") == "unconfirmed", "agreement", "card")
        case "variants" | "switches":
            frame = pl.DataFrame(telling(result, name), schema=frame.schema)
        case "rules" if "first_player" in result:
            return frame.clear()  # Its rows are among that table's.
        case "rules" | "first_player" if not sides_differ(result.run):
            frame = frame.drop("^a_.*$", "b_wins")
    only_one_rule_set = "rules" in result and result["rules"].height == 1
    if only_one_rule_set and name not in ("rules", "first_player"):
        return frame.drop("rules", strict=False)
    return frame


def _method(result: Result) -> Iterator[Block]:
    run = result.run
    yield Bullets(explanations.METHOD)
    effort = f", at {run['effort']} effort" if "effort" in run else ""
    study = f", from the study file {run['study']}" if run.get("study") else ""
    yield Paragraph(
        f"Made by Evenhand {run['version']}{effort}{study}. With the same version and files, "
        "this command gives the same figures:"
    )
    yield Command(command_line(run))
