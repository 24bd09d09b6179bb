"""XML decks: Cockatrice's .cod, OCTGN's .o8d and Lackey's .dek."""

import re
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from simulator.errors import InputError
from simulator.inputs.cards.pool import Pool
from simulator.inputs.cells import Cell
from simulator.inputs.decks.drafts import Draft
from simulator.inputs.decks.sections import is_left_out
from simulator.inputs.names import tidy
from simulator.inputs.problems import quote

_ZONES = {"cockatrice_deck": ("zone",), "deck": ("section", "superzone")}


def is_xml(text: str) -> bool:
    return re.match(r"(?i)\s*<(?:[?!]|(?:cockatrice_deck|deck|html)[\s>/])", text) is not None or (
        re.match(r"\s*<\w", text) is not None and "</" in text
    )


def xml_draft(text: str, origin: str, pool: Pool | None) -> Draft:
    root = _parse(text, origin)
    zones = [zone for zone in root if zone.tag in _ZONES.get(root.tag, ())]
    if not zones:
        raise InputError(
            f"{origin}: this XML holds no Cockatrice, OCTGN or Lackey deck. "
            "Export the deck as text, one card a line."
        )
    title = root.findtext("deckname") or root.findtext("meta/title") or ""
    draft = Draft(tidy(title), is_evident=True)
    for zone in zones:
        heading = zone.get("name", "")
        for number, card in enumerate(zone.iter("card"), 1):
            place = f"{origin}, {zone.tag} {quote(heading)}, card {number}"
            draft.add_record(_cells(card), place, pool, is_left_out(heading, pool))
    return draft


def _parse(text: str, origin: str) -> Element:
    try:
        return fromstring(text.strip())
    except ParseError as error:
        raise InputError(f"{origin}: is not valid XML: {error}.") from None
    except DefusedXmlException:
        raise InputError(f"{origin}: XML entities are not read. Remove its DOCTYPE.") from None


def _cells(card: Element) -> dict[str, Cell]:
    """Cockatrice names a card in an attribute, Lackey in an element, and OCTGN in its text."""
    return {
        "name": card.get("name") or card.findtext("name") or card.text or "",
        "copies": card.get("number") or card.get("qty") or "",
        "set": card.get("setShortName") or card.findtext("set") or "",
    }
