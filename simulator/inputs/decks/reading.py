"""Tells a deck file's format from its contents, and calls that format's reader."""

import re
from pathlib import Path

from simulator.inputs.cards.pool import Pool
from simulator.inputs.decks.data import data_drafts
from simulator.inputs.decks.drafts import Draft
from simulator.inputs.decks.forge import forge_draft, is_forge
from simulator.inputs.decks.tables import sheet_drafts, table_delimiter, workbook_drafts
from simulator.inputs.decks.tabletop import is_saved_object, tabletop_drafts
from simulator.inputs.decks.text import text_drafts
from simulator.inputs.decks.xml_decks import is_xml, xml_draft
from simulator.inputs.files import read_bytes
from simulator.inputs.formats.sheets import delimited_sheet, is_json, json_data
from simulator.inputs.formats.text import decode, read_toml
from simulator.inputs.formats.workbooks import is_workbook

_QUOTED = re.compile(r'"[^"]*"(?:\t"[^"]*")+')  # Tabbed fields, as a spreadsheet saves them.


def read_drafts(path: Path, pool: Pool | None) -> list[Draft]:
    """Without a pool, as for a ban list, nothing tells a count from a name: lines stay whole."""
    data, origin = read_bytes(path), str(path)
    if is_workbook(data):
        return workbook_drafts(data, origin, pool)
    if path.suffix.lower() == ".toml":
        return data_drafts(read_toml(path), origin, pool)
    text = decode(data, origin)
    if is_xml(text):
        return [xml_draft(text, origin, pool)]
    if is_forge(text):
        return [forge_draft(text, origin, pool)]
    if is_json(text, path):
        value = json_data(text, origin)
        return (tabletop_drafts if is_saved_object(value) else data_drafts)(value, origin, pool)
    if delimiter := table_delimiter(text):
        return sheet_drafts(delimited_sheet(text, origin, delimiter), pool)
    lines = text.split("\n")
    if path.suffix.lower() in (".csv", ".tsv"):
        lines = [re.sub(r'^[,;]+|[,;]+$|"(?!")', "", line.strip()) for line in lines]
    lines = [line.replace('"', "") if _QUOTED.fullmatch(line) else line for line in lines]
    return text_drafts(lines, origin, pool)
