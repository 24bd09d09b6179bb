"""The XML parts inside an XLSX file. Those that are not opened are copied byte for byte.

A DOM keeps each namespace's prefix, which Excel relies on and ElementTree would rename.
"""

import io
import posixpath
import re
import zipfile
from xml.dom.minidom import Document, Element
from xml.parsers.expat import ExpatError

from defusedxml.minidom import parse

from simulator.errors import InputError

BOOK = "xl/workbook.xml"

_LINKS = "xl/_rels/workbook.xml.rels"
_TYPES = "[Content_Types].xml"


class Parts:
    def __init__(self, data: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._opened: dict[str, Document] = {}
        self._dropped: set[str] = set()

    def root(self, name: str) -> Element:
        """Changes to it are saved."""
        if name not in self._opened:
            try:
                self._opened[name] = parse(io.BytesIO(self._archive.read(name)))
            except (KeyError, ValueError, ExpatError):
                raise InputError(f"its part {name} is missing or damaged") from None
        root = self._opened[name].documentElement
        assert root is not None
        return root

    def linked(self, kind: str) -> dict[str, str]:
        """The names of the workbook's parts of a kind, such as "styles", by their links' ids."""
        return {
            link.getAttribute("Id"): posixpath.normpath(
                posixpath.join("/xl", link.getAttribute("Target"))
            ).lstrip("/")
            for link in children(self.root(_LINKS), "Relationship")
            if link.getAttribute("Type").endswith(f"/{kind}")
        }

    def sheet(self, title: str) -> Element:
        names = self.linked("worksheet")
        for sheet in children(child(self.root(BOOK), "sheets"), "sheet"):
            for attribute, link in sheet.attributes.items():
                is_link = attribute.endswith(":id") and link in names
                if is_link and sheet.getAttribute("name") == title:
                    return self.root(names[link])
        raise InputError(f"the part that holds its sheet {title} is missing")

    def drop(self, kind: str) -> None:
        for link, name in self.linked(kind).items():
            self._dropped.add(name)
            for part, key, value in ((_LINKS, "Id", link), (_TYPES, "PartName", f"/{name}")):
                for each in children(self.root(part)):
                    if each.getAttribute(key) == value:
                        self.root(part).removeChild(each)

    def to_bytes(self) -> bytes:
        output = io.BytesIO()
        with zipfile.ZipFile(output, "w") as archive:
            for part in self._archive.infolist():
                if (name := part.filename) not in self._dropped:
                    opened = self._opened.get(name)
                    data = _serialised(opened) if opened else self._archive.read(part)
                    entry = zipfile.ZipInfo(name, part.date_time)
                    archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return output.getvalue()


def _serialised(document: Document) -> bytes:
    """Before Python 3.13, minidom leaves bare the white space that a parser would alter."""
    data = document.toxml("UTF-8", standalone=True).replace(b"\r", b"&#13;")
    return re.sub(
        rb"<\w[^<>\n\t]*+[\n\t][^<>]*>",
        lambda tag: tag[0].replace(b"\n", b"&#10;").replace(b"\t", b"&#9;"),
        data,
    )


def children(parent: Element, *names: str) -> list[Element]:
    """Those of any of these names, whatever their prefix. With no name, all."""
    elements = (each for each in parent.childNodes if isinstance(each, Element))
    return [each for each in elements if not names or each.localName in names]


def child(parent: Element, name: str) -> Element:
    for found in children(parent, name):
        return found
    raise InputError(f"its XML has no {name} in {parent.localName}")


def add(parent: Element, name: str, before: Element | None = None, **attributes: str) -> Element:
    """A new child, in its parent's namespace."""
    assert parent.ownerDocument is not None
    tag = f"{parent.prefix}:{name}" if parent.prefix else name
    element = parent.ownerDocument.createElementNS(parent.namespaceURI, tag)
    for key, value in attributes.items():
        element.setAttribute(key, value)
    parent.insertBefore(element, before)
    return element


def remove(parent: Element, *names: str) -> None:
    for each in children(parent, *names):
        parent.removeChild(each)


def unset(element: Element, *attributes: str) -> None:
    for name in filter(element.hasAttribute, attributes):
        element.removeAttribute(name)


def text_of(element: Element) -> str:
    return "".join(node.nodeValue or "" for node in element.childNodes)


def add_text(element: Element, text: str) -> None:
    assert element.ownerDocument is not None
    element.appendChild(element.ownerDocument.createTextNode(text))
