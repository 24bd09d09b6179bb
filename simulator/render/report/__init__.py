"""A result as one HTML page that works offline, and as Markdown with pictures."""

from pathlib import Path

from simulator.render.report.contents import document_of
from simulator.render.report.formats import to_html, to_markdown
from simulator.render.report.workbook import write_workbook
from simulator.render.sections import write_plots
from simulator.result import Result


def write_report(result: Result, folder: Path) -> None:
    """Write report.html, which needs no other file, report.md with its PNGs, and tables.xlsx."""
    write_workbook(result, folder / "tables.xlsx")
    document = document_of(result, write_plots(result, folder))
    for name, text in (("report.html", to_html(document)), ("report.md", to_markdown(document))):
        (folder / name).write_bytes(text.encode(errors="backslashreplace"))
