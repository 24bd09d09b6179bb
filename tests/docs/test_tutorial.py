"""The tutorial from top to bottom, with the edits that its text asks for, at a small size."""

import re
from pathlib import Path

import polars as pl

from tests.docs.pages import FENCE, commands, read

PAGE = read("docs/tutorial.md")


def said(sentence):
    """Where the page says this, and the words in place of each `...`."""
    pattern = re.escape(sentence).replace(r"\.\.\.", "([^`]+)").replace(r"\ ", r"\s+")
    found = re.search(pattern, PAGE)
    assert found, f"The tutorial no longer says: {sentence}"
    return found.start(), *found.groups()


def replace_line(path, start, line):
    pattern = rf"^{re.escape(start)}.*"
    text, count = re.subn(pattern, line, Path(path).read_text("utf-8"), flags=re.MULTILINE)
    assert count == 1, f"{path} has {count} lines that start with {start}"
    Path(path).write_text(text, "utf-8")


def edits():
    """Each edit by hand: its place on the page, a function and its arguments."""
    _, sheet = said("Save your spreadsheet over `...`")
    saved, rows = said("```csv\n...```")
    _, study = said("Make two edits in `...`")
    removed, key = said("Remove the `...` line")
    changed, old, new = said("Change `...` to `...`")
    fixed, row = said("Change Dragon's row to `...`")
    return [
        (saved, Path(sheet).write_text, (rows, "utf-8")),
        (removed, replace_line, (study, f"{key} =", "")),
        (changed, replace_line, (study, old, new)),
        (fixed, replace_line, (sheet, "Dragon,", row)),
    ]


def scripted_dragon(folder):
    return pl.read_csv(f"{folder}/cards.csv").filter(card="Dragon", player="scripted").to_dicts()


def is_near(percent, row, column):
    """Whether the page's figure is within the 95% interval, widened to twice its size."""
    return abs(float(percent) / 100 - row[column]) < row[f"{column}_high"] - row[f"{column}_low"]


def test_the_tutorial_finds_and_fixes_dragon(follow):
    runs = [
        (block.start(), follow, (words,))
        for block in FENCE.finditer(PAGE)
        for words in commands(block[2])
    ]
    for _, step, arguments in sorted(edits() + runs, key=lambda each: each[0]):
        step(*arguments)

    _, finding = said("Among the findings: ```\n...: +")
    assert finding in Path("study-report/report.md").read_text("utf-8")

    # The page's table has a row for the cards as they are, and one for each candidate.
    claims = re.findall(r"\| ([+-][\d.]+) \| (\w+) \| ([\d.]+)% \|", PAGE)
    _, shifts = said("From its summary and `...`")
    assert Path(shifts).is_file()
    dragons, variants = scripted_dragon("fixes"), pl.read_csv("fixes/rules.csv").to_dicts()
    for (gap, verdict, first), dragon, variant in zip(claims, dragons, variants, strict=True):
        assert dragon["verdict"] == verdict
        assert is_near(gap, dragon, "tier_delta")
        assert is_near(first, variant, "first_score")

    # An exit code of 0 would also follow from too few games to judge anything.
    assert [dragon["verdict"] for dragon in scripted_dragon("fixed-report")] == ["fair"]
