"""What a report says, and in what order. A part with nothing to show is left out."""

from collections.abc import Iterator, Mapping, Sequence

from simulator.render.findings import front
from simulator.render.findings.advice import advice
from simulator.render.plots.spots import Drawing
from simulator.render.reading import command_of
from simulator.render.report.command import command_line
from simulator.render.report.document import (
    Block,
    Bullets,
    Change,
    Command,
    Document,
    Paragraph,
    Picture,
    Section,
    Table,
    Tiles,
)
from simulator.render.screens.portraits import gallery_of
from simulator.render.screens.terminal import heading
from simulator.render.sections import section as plan
from simulator.render.sections.outline import CHANGE_PLOTS, SECTIONS
from simulator.render.tables import presented
from simulator.render.text import counted, players_of, sides
from simulator.result import Result
from simulator.studies.catalogue import find_study

_METHOD = (
    "A score is wins plus half of draws, so 50% is even. A point is one percentage point of it.",
    "A deal fixes both decks and their shuffles. It is played twice, once with each side first, "
    "and intervals are taken from these pairs of games.",
    "Intervals are 95%. Those behind a card's verdict are wider, so that all of a rule set's "
    "verdicts by one player hold together with 95% confidence.",
    "A verdict is confirmed if the two strongest levels with a say agree, and it holds if all do. "
    "It depends on skill if one of the two rules it out. Random play has no say.",
    "A game cut off by a turn cap counts as a draw.",
    "The players are programs. People may find strengths in a card that these do not.",
)


_IN_VIEWS = ("printed", "effects", "partners", "decided", "stories", "chances")

Pictures = Mapping[str, Drawing]


def document_of(result: Result, pictures: Pictures) -> Document:
    run, study = result.run, find_study(command_of(result))
    sections = [
        *(Section(each.title, list(_body(each, result, pictures))) for each in SECTIONS),
        Section(f"More on {run['title']}", list(_blocks(_unplaced(result), result, pictures))),
        Section("Method", list(_method(result))),
    ]
    games = f"{counted(run['games'], 'game')} per {study.GAMES_PER}"
    if "total_games" in run:
        games = f"{counted(run['total_games'], 'game')} in all"
    players = sides(run) if study.HAS_SIDES else [players_of(run)]
    subtitle = ". ".join([f"Cards: {run['pool']}", *players, f"{games}, seed {run['seed']}."])
    first = [Section("Notes", [Paragraph(note) for note in run["notes"]])]
    if "changes" in result:
        subtitle = f"Cards {run['pool']}, seed {run['seed']}. {front.basis(result)}"
        first = list(_front(result, pictures))
    return Document(
        f"{run['title']}: {study.KIND}",
        subtitle,
        [section for section in first if section.blocks],
        [section for section in sections if section.blocks],
        gallery_of(result),
    )


def _front(result: Result, pictures: Pictures) -> Iterator[Section]:
    yield Section("", [Tiles(front.tiles(result))])
    if moved := list(front.since(result)):
        yield Section("Since the earlier report", [Bullets(moved)])
    changes = [
        Change(each, _picture(plot, pictures))
        for each, plot in zip(advice(result), CHANGE_PLOTS, strict=False)
    ]
    before, after = ([Paragraph(text)] if text else [] for text in front.remarks(result))
    yield Section("What to change", [*before, *changes, *after])
    if doubts := list(front.unjudged(result)):
        yield Section("What could not be judged", [Bullets(doubts)])


def _picture(plot: plan.Plot, pictures: Pictures) -> Picture | None:
    drawing = pictures.get(plot.name)
    return drawing and Picture(plot.name, f"Plot: {plot.title}", drawing)


def _body(section: plan.Section, result: Result, pictures: Pictures) -> Iterator[Block]:
    if blocks := list(_blocks(section.parts, result, pictures)):
        yield Paragraph(section.text if isinstance(section.text, str) else section.text(result))
        finders = section.findings if "findings" in result else ()
        if found := [each.text for find in finders for each in find(result)]:
            yield Bullets(found)
        yield from blocks


def _unplaced(result: Result) -> list[plan.Table]:
    placed = {"findings", "changes", *_IN_VIEWS}
    for part in (part for section in SECTIONS for part in section.parts):
        placed.update(part.replaces if isinstance(part, plan.Plot) else [part.name])
    return [plan.Table(name, heading(name)) for name in result if name not in placed]


def _blocks(
    parts: Sequence[plan.Table | plan.Plot], result: Result, pictures: Pictures
) -> Iterator[Block]:
    one_rule_set = "rules" in result and result["rules"].height == 1
    for part in parts:
        if isinstance(part, plan.Plot):
            yield from filter(None, [_picture(part, pictures)])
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
    games = f", in {counted(run['total_games'], 'game')}" if "total_games" in run else ""
    yield Paragraph(
        f"Made by Evenhand {run['version']}{games}{effort}{study}. With the same version and "
        "files, this command gives the same figures:"
    )
    yield Command(command_line(run))
