"""An author's mistakes, found before the compiler meets them: by reading, and by a rehearsal."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import mean
from types import FrameType
from typing import Any, NamedTuple

from simulator.engine import protocol
from simulator.engine.protocol import NOBODY, Deal, Outcome, Setup
from simulator.engine.stepper import legal_moves
from simulator.errors import InputError
from simulator.games.files import blame
from simulator.games.game import Game
from simulator.inputs.cards.pool import Pool
from simulator.kit.turns import MAX_DECISIONS

FUNCTIONS = {
    "start": "state, setup, first",
    "decider": "state, setup",
    "list_moves": "state, setup, moves",
    "play": "state, setup, action, card, target",
    "points": "state, side",
    "name_move": "state, names, action, card, target",
}

_BUILT_IN = ("range", "min", "max", "abs", "int", "bool")
_LIST = "a list. Keep cards in a Pile, and numbers in a field like Annotated[Array[int], 5]"
_TEXT = "a text. Use an IntEnum, and keep words for name_move"
_REFUSED: Mapping[type, str] = {
    **dict.fromkeys((ast.List, ast.ListComp, ast.GeneratorExp, ast.Set, ast.SetComp), _LIST),
    **dict.fromkeys((ast.Dict, ast.DictComp), "a dict. Use an IntEnum as the index of an Array"),
    **dict.fromkeys((ast.Lambda, ast.FunctionDef), "a function. Make it a @kernel of its own"),
    **dict.fromkeys((ast.Try, ast.With, ast.Raise, ast.Assert), "exceptions. Test with if"),
    **dict.fromkeys((ast.Global, ast.Nonlocal), "a global variable. Make it a field of State"),
    ast.JoinedStr: _TEXT,
    ast.Slice: "a slice. Loop over range(pile.size)",
    ast.keyword: "named arguments. Pass them by position",
}
_REHEARSALS = 12
_SHOWN = 60  # Moves.
_MOST_LINES = 200_000  # Of the author's file, in one move.


def missing_functions(scope: Mapping[str, Any], path: Path) -> Iterator[str]:
    for name, parameters in FUNCTIONS.items():
        wanted, function = f"def {name}({parameters})", scope.get(name)
        if not inspect.isfunction(function):
            yield f"{path.name} lacks a function. Add {'@kernel ' * (name != 'name_move')}{wanted}."
            continue
        place = f"{path.name}, line {function.__code__.co_firstlineno}"
        if function.__code__.co_argcount != parameters.count(",") + 1:
            yield f"{place}: {name} has the wrong arguments. Write {wanted}."
        elif name != "name_move" and not hasattr(function, "guarded"):
            yield f"{place}: put @kernel on the line before def {name}."


def uncompilable(scope: Mapping[str, Any], path: Path, tree: ast.Module) -> Iterator[str]:
    for function in tree.body:
        if isinstance(function, ast.FunctionDef) and hasattr(scope.get(function.name), "guarded"):
            body = function.body[ast.get_docstring(function) is not None :]
            for node in (node for each in body for node in _nodes(each)):
                if fault := _fault(node, scope, function.name):
                    line = getattr(node, "lineno", function.lineno)
                    yield f"{path.name}, line {line}: a kernel cannot use {fault}."


def _nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Leaving out annotations, and what is inside a refused node."""
    yield node
    for child in () if type(node) in _REFUSED else ast.iter_child_nodes(node):
        if child is not getattr(node, "annotation", None):
            yield from _nodes(child)


def _fault(node: ast.AST, scope: Mapping[str, Any], own: str) -> str | None:
    match node:
        case ast.Constant(str() | bytes()):
            return _TEXT
        case ast.Constant(float()) | ast.BinOp(op=ast.Div()) | ast.AugAssign(op=ast.Div()):
            return "fractions. Keep to whole numbers, and divide with //"
        case ast.Attribute(ctx=ast.Store()) if ast.unparse(node).startswith("setup."):
            return "this, as it may not change setup. Keep what changes in State"
        case ast.Constant(None):
            return "None. Use NO_CARD, or another number"
        case ast.For(iter=items) if not ast.unparse(items).startswith("range("):
            return "this loop. Write for place in range(pile.size)"
        case ast.Name(name) if isinstance(scope.get(name), list | dict | set | str):
            return f"{name}, a {type(scope[name]).__name__}. Use a tuple of numbers, or an IntEnum"
        case ast.Call(ast.Name(name)) if name == own:
            return "recursion. Use a loop"
        case ast.Call(ast.Name("len")):
            return "len. Write pile.size"
        case ast.Call(ast.Name(name)) if name in scope:
            if not hasattr(scope[name], "always_inline") and not hasattr(scope[name], "_fields_"):
                return f"{name}, which is no kernel. If it is yours, put @kernel before it"
        case ast.Call(ast.Name(name)) if hasattr(builtins, name) and name not in _BUILT_IN:
            return f"{name}. Of Python's own functions it has {', '.join(_BUILT_IN)}"
        case ast.Call(ast.Attribute(attr=name)):
            return f".{name}(). Move cards with put, take and draw, and get luck from below"
    return _REFUSED.get(type(node))


class Profile(NamedTuple):
    """Means in random play."""

    decisions: float
    choices: float  # At a decision.


def rehearse(game: Game, pool: Pool, setup: Setup, path: Path) -> Profile:
    """Play some random games uncompiled, where an error has a line. Always the same games."""
    lengths, choices, ended = [], [1], 0
    for number in range(_REHEARSALS):
        state, deal, random, made = game.kernels.state(), Deal(), Random(number), list[str]()
        narrator = game.narrator(pool, setup, state, 0)
        deal.key = number
        for side, deck in enumerate(deal.decks):
            protocol.draw_deck(setup, deck, number, side)
        try:
            with _limited(path):
                protocol.start(state, setup, deal, number % 2)
            while protocol.decider(state) != NOBODY:
                with _limited(path):
                    moves = legal_moves(state, setup)
                    move = moves[int(random.random() * len(moves))]
                    made.append(narrator.write_move(move))
                    protocol.play(state, setup, move)
                choices.append(len(moves))
            list(game.viewer(pool, setup, state, 0).cards())
            ended += protocol.outcome(state) != Outcome.CUT_OFF
        except Exception as error:
            after = f" The moves were: {'; '.join(made[-_SHOWN:])}." * bool(made)
            raise blame(error, path, _hint(error) + after) from None
        if number == 2 and not ended:
            raise InputError(
                f"{path.name}: the game never ends. Three random games each went on for "
                f"{MAX_DECISIONS:,} moves. Have decider return NOBODY when it is over."
            )
        lengths.append(len(made))
    return Profile(max(mean(lengths), 1), mean(choices))


def _hint(error: Exception) -> str:
    if isinstance(error, TypeError):
        return " Fields, points and decider's answer are whole numbers. Is a return missing?"
    if isinstance(error, NameError):
        return " Is it missing from the import of simulator.kit?"
    return " Check the place against pile.size." * ("invalid index" in str(error))


@contextmanager
def _limited(path: Path) -> Iterator[None]:
    lines, before = 0, sys.gettrace()

    def count(frame: FrameType, event: str, argument: object) -> Any:
        nonlocal lines
        if (lines := lines + 1) > _MOST_LINES:
            raise InputError("this loop never ends")
        return count if frame.f_code.co_filename == str(path) else None

    sys.settrace(count)
    try:
        yield
    finally:
        sys.settrace(before)
