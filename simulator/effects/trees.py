"""Lark's parser for a grammar, and from its trees to `syntax`."""

import hashlib
import re
import sys
from collections.abc import Iterator, Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

import lark
from lark import Lark, Token, Tree
from lark.lexer import Lexer

from simulator.effects.comparisons import SIGNS
from simulator.effects.grammar import Grammar
from simulator.effects.syntax import Ability, Cards, Comparison, Filter, Name, Number, Phrase, Step
from simulator.engine.compiler.cache import cached

Branch = Tree[Token]


class _NoLexer(Lexer):
    """`Language` feeds the tokens, as what a word is depends on where it stands."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: Any, parser_state: Any) -> Iterator[Token]:
        return iter(())


def make_parser(grammar: Grammar) -> Lark:
    """Its tables are kept on disk, as a large vocabulary's take most of a second to work out."""

    def build() -> bytes:
        saved = BytesIO()
        Lark(grammar.text, parser="lalr", lexer=_NoLexer, maybe_placeholders=False).save(saved)
        return saved.getvalue()

    facts = (grammar.text, lark.__version__, sys.version_info[:2], Path(__file__).read_bytes())
    key = hashlib.sha256(repr(facts).encode()).hexdigest()[:24]
    return Lark.load(BytesIO(cached("effects", key, build)))


def abilities_of(tree: Branch, meanings: Mapping[str, Any]) -> tuple[Ability, ...]:
    return tuple(_node(branch, meanings) for branch in _branches(tree))


def _branches(tree: Branch) -> list[Branch]:
    return [child for child in tree.children if isinstance(child, Tree)]


def _node(tree: Branch, meanings: Mapping[str, Any]) -> Any:
    first = next(tree.scan_values(lambda token: True))
    position, branches = first.start_pos or 0, _branches(tree)
    parts = tuple(_node(branch, meanings) for branch in branches)
    by_rule = {branch.data: part for branch, part in zip(branches, parts, strict=True)}
    match tree.data:
        case "ability":
            heads = tuple(part for part in parts if isinstance(part, Phrase))
            return Ability(position, heads, parts[len(heads) :])
        case "step":
            per, tests = by_rule.get("per"), by_rule.get("tests", ())
            action, *duration = (p for p in parts if isinstance(p, Phrase) and p is not per)
            return Step(position, "optional" in by_rule, action, per, (*duration, None)[0], tests)
        case "comparison":
            return Comparison(position, parts[0], SIGNS[str(tree.children[1])], parts[1])
        case "cards":
            return Cards(position, parts)
        case "filter":
            negated = "negated" in by_rule
            return Filter(position, parts[negated:], negated)
        case "number":
            return Number(position, int(re.sub("[−–]", "-", "".join(first.split()))))
        case "name":
            return Name(position, first.strip('"“”„'))
        case "per" | "granted" | "others":
            return parts[0]
        case "tests" | "several" | "optional" | "negated":
            return parts
    return Phrase(position, meanings[tree.data], parts)
