"""A document as HTML and as Markdown."""

import re
from base64 import b64encode
from dataclasses import replace

from jinja2 import Environment, PackageLoader, StrictUndefined

from simulator.render.cells import Column
from simulator.render.export import escape_markdown, pipe_table
from simulator.render.report.document import (
    Block,
    Bullets,
    Change,
    Command,
    Document,
    Paragraph,
    Picture,
    Table,
    Tiles,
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
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    places = {each.name: place for place, each in enumerate(document.gallery.portraits)}
    page = environment.get_template("report.html")
    return page.render(document=document, places=places, gallery=document.gallery.to_json())


def to_markdown(document: Document) -> str:
    parts = [f"# {escape_markdown(document.title)}", _prose(document.subtitle)]
    for section in (*document.front, *document.sections):
        parts += [f"## {escape_markdown(section.title)}"] * bool(section.title)
        parts += map(_markdown, section.blocks)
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
        case Tiles(items):
            return pipe_table(
                [Column(tile.label, [tile.value, tile.detail]) for tile in items]
            ).rstrip()
        case Change(advice, picture):
            parts = [f"### {advice.rank}. {escape_markdown(advice.headline)}"]
            parts += map(_prose, filter(None, (advice.evidence, advice.edit)))
            return "\n\n".join([*parts, *map(_markdown, filter(None, [picture]))])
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
