"""What a report says, and in what order. A part with nothing to show is left out."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.render.reading import command_of, rows_of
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
from simulator.render.report.tables import presented
from simulator.render.sections import section as plan
from simulator.render.sections.outline import SECTIONS
from simulator.render.terminal import heading
from simulator.render.text import counted, players_of, sides
from simulator.result import Result
from simulator.studies.catalogue import find_study

_FINDINGS = (
    "Largest first. A score is wins plus half of draws, so 50% is even, and a point is one "
    "percentage point of it. Each range in round brackets is a 95% interval. Square brackets say "
    "what was measured: other cards, rules or players may give another answer."
)
_METHOD = (
    "A deal fixes both decks and their shuffles. It is played twice, once with each side first, "
    "and intervals are taken from these pairs of games.",
    "Intervals are 95%. Those behind a card's verdict are wider, so that all of a rule set's "
    "verdicts by one player hold together with 95% confidence.",
    "A verdict holds if every skill level gives it. It depends on skill if one level gives it and "
    "another's interval rules it out. Short of both, it is confirmed if two levels give it and one "
    "of them beats the scripted player. Otherwise it is unconfirmed, and more games may settle it.",
    "A game cut off by a turn cap counts as a draw.",
    "The players are programs. People may find strengths in a card that these do not.",
)


def document_of(result: Result, pictures: Mapping[str, bytes]) -> Document:
    run, study = result.run, find_study(command_of(result))
    sections = [
        Section("Findings" if "findings" in result else "Notes", list(_findings(result))),
        *(Section(each.title, list(_body(each, result, pictures))) for each in SECTIONS),
        Section(f"More on {run['title']}", list(_blocks(_unplaced(result), result, pictures))),
        Section("Method", list(_method(result))),
    ]
    players = sides(run) if study.HAS_SIDES else [players_of(run)]
    games = f"{counted(run['games'], 'game')} per {study.GAMES_PER}"
    if "total_games" in run:
        games = f"{counted(run['total_games'], 'game')} in all"
    return Document(
        f"{run['title']}: {study.KIND}",
        ". ".join([f"Cards: {run['pool']}", *players, f"{games}, seed {run['seed']}."]),
        [section for section in sections if section.blocks],
    )


def _findings(result: Result) -> Iterator[Block]:
    if rows := rows_of(result, "findings"):
        yield Paragraph(_FINDINGS)
        yield Bullets([row["finding"] for row in rows])
    yield from (Paragraph(f"Note: {note}") for note in result.run["notes"])


def _body(section: plan.Section, result: Result, pictures: Mapping[str, bytes]) -> Iterator[Block]:
    if blocks := list(_blocks(section.parts, result, pictures)):
        yield Paragraph(section.text if isinstance(section.text, str) else section.text(result))
        yield from blocks
    elif section.sought(result):
        yield Paragraph(section.none_found)


def _unplaced(result: Result) -> list[plan.Table]:
    placed = {"findings"}
    for part in (part for section in SECTIONS for part in section.parts):
        placed.update(part.replaces if isinstance(part, plan.Plot) else [part.name])
    return [plan.Table(name, heading(name)) for name in result if name not in placed]


def _blocks(
    parts: Sequence[plan.Table | plan.Plot], result: Result, pictures: Mapping[str, bytes]
) -> Iterator[Block]:
    one_rule_set = "rules" in result and result["rules"].height == 1
    for part in parts:
        if isinstance(part, plan.Plot):
            if part.name in pictures:
                yield Picture(part.name, f"Plot: {part.title}", pictures[part.name])
        elif part.name in result:
            frame = part.arrange(result[part.name], result)
            if one_rule_set and not part.names_rules:
                frame = frame.drop("rules", strict=False)
            if frame.height:
                yield Table(part.name, part.title, presented(frame))


def _method(result: Result) -> Iterator[Block]:
    run = result.run
    yield Bullets(_METHOD)
    effort = f", at {run['effort']} effort" if "effort" in run else ""
    study = f", from the study file {run['study']}" if run.get("study") else ""
    yield Paragraph(
        f"Made by Evenhand {run['version']}{effort}{study}. With the same version and files, "
        "this command gives the same figures:"
    )
    yield Command(command_line(run))
