"""A document as HTML and as Markdown."""

import re
from base64 import b64encode
from dataclasses import replace

from jinja2 import Environment, PackageLoader, StrictUndefined

from simulator.render.export import escape_markdown, pipe_table
from simulator.render.report.document import (
    Block,
    Bullets,
    Command,
    Document,
    Paragraph,
    Picture,
    Table,
)
from simulator.render.text import printable

MOST_MARKDOWN_ROWS = 20


def to_html(document: Document) -> str:
    environment = Environment(
        loader=PackageLoader("simulator.render.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "base64": lambda data: b64encode(data).decode(),
        "kind": lambda block: type(block).__name__,
        "printable": printable,
    }
    return environment.get_template("report.html").render(document=document)


def to_markdown(document: Document) -> str:
    parts = [f"# {escape_markdown(document.title)}", _prose(document.subtitle)]
    for section in document.sections:
        parts += [f"## {escape_markdown(section.title)}", *map(_markdown, section.blocks)]
    return "\n\n".join(parts) + "\n"


def _markdown(block: Block) -> str:
    match block:
        case Paragraph(text):
            return _prose(text)
        case Bullets(items):
            return "\n".join(f"- {_prose(item)}" for item in items)
        case Command(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return f"{fence}sh\n{text}\n{fence}"
        case Picture(name, description):
            return f"![{escape_markdown(description)}]({name}.png)"
        case Table():
            return _markdown_table(block)


def _markdown_table(table: Table) -> str:
    columns = [replace(each, cells=each.cells[:MOST_MARKDOWN_ROWS]) for each in table.columns]
    text = f"### {escape_markdown(table.title)}\n\n{pipe_table(columns).rstrip()}"
    if table.height > MOST_MARKDOWN_ROWS:
        text += f"\n\nThe first {MOST_MARKDOWN_ROWS} of {table.height:,} rows. report.html has all."
    return text


def _prose(text: str) -> str:
    """Nor may its start read as a heading or a list."""
    return re.sub(r"^(\d+(?=[.)])|(?=[#+=-]))", r"\1\\", escape_markdown(text).lstrip())
