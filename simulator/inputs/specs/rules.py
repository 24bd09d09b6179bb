"""Rule specs such as "ff8,same,max-rounds=5", and the TOML rule sets that they name."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simulator.errors import InputError
from simulator.inputs.formats.text import MAX_NESTING, read_toml
from simulator.inputs.names import suggest
from simulator.inputs.problems import Problems, listing, notice, quote
from simulator.inputs.specs.formats import FORMAT_KEYS, Flag, Format, name_list
from simulator.inputs.specs.options import Option, OptionValue

__all__ = ["Option", "OptionValue", "RuleBook", "Rules", "read_rules", "restore_rules"]

MAX_RULE_FILES = 200  # For one spec. Bases that each name several bases would multiply.

_Values = Mapping[str, OptionValue]


@dataclass(frozen=True)
class RuleBook:
    """A game's options and its bundled rule sets."""

    options: tuple[Option, ...]
    folder: Path  # Holds a NAME.toml for each rule set.
    default: str
    # Given the option just set and all the values so far: further values to set.
    implied: Callable[[str, _Values], _Values] | None = None
    # The contradictions among the final values.
    check: Callable[[_Values], Iterable[str]] | None = None
    flags: tuple[str, ...] = ()  # The card columns that a rule file may add and lift.

    def sets(self) -> dict[str, str]:
        """Each bundled rule set's description, by name."""
        paths = sorted(self.folder.glob("*.toml"), key=lambda path: path.stem)
        return {path.stem: str(read_toml(path).get("description", "")) for path in paths}


@dataclass(frozen=True)
class Rules:
    """`format` is as written. `outside` and `flags` are what it comes to for a run's cards."""

    label: str
    options: _Values
    banned: tuple[str, ...]
    format: Format = field(default=Format(), compare=False)
    outside: frozenset[str] = frozenset()
    flags: frozenset[Flag] = frozenset()

    def __getitem__(self, option: str) -> Any:
        return self.options[option]


def read_rules(spec: str | None, book: RuleBook) -> Rules:
    """Applies the spec's items, left to right, to the game's default rule set."""
    label = (spec or "").strip() or book.default
    reader = _Reader(book)
    state = reader.default_set(())
    problems = Problems()
    with problems.gather(f"Rules {quote(label)}: "):
        state = reader.apply(label, state, Path(), ())
    problems.raise_any()
    return _checked(label, state, book)


def restore_rules(
    label: str, options: Mapping[str, Any], banned: Sequence[str], book: RuleBook
) -> Rules:
    """Rules from stored values, checked again. An option that is missing takes its default."""
    if not isinstance(label, str) or not isinstance(options, Mapping):
        raise InputError("The saved rules should have a label and a table of options.")
    reader = _Reader(book)
    state = reader.plain()
    problems = Problems()
    for key, value in options.items():
        with problems.gather("The saved rules: "):
            option = reader.option(key)
            state.values[option.name] = option.parse(value)
    with problems.gather("The saved rules: "):
        state.banned = name_list(banned, "banned")
    problems.raise_any()
    return _checked(label, state, book)


@dataclass
class _State:
    values: dict[str, OptionValue]
    banned: list[str] = field(default_factory=list)
    format: Format = field(default_factory=Format)


def _checked(label: str, state: _State, book: RuleBook) -> Rules:
    if book.check and (contradictions := list(book.check(state.values))):
        raise InputError(*(f"Rules {quote(label)}: {each}" for each in contradictions))
    return Rules(label, state.values, tuple(dict.fromkeys(state.banned)), state.format)


def _key(word: str) -> str:
    return "-".join(word.casefold().replace("_", " ").replace("–", "-").split())


class _Reader:
    """Reads one spec. `chain` is always the rule files being read, outermost first."""

    def __init__(self, book: RuleBook) -> None:
        self.book = book
        self.options = {
            _key(name): each for each in book.options for name in (each.name, *each.aliases)
        }
        self.sets = {_key(path.stem): path for path in sorted(book.folder.glob("*.toml"))}
        self.files_read = 0

    def plain(self) -> _State:
        return _State({option.name: option.default for option in self.book.options})

    def default_set(self, chain: tuple[str, ...]) -> _State:
        return self.rule_set(self.sets[_key(self.book.default)], chain)

    def option(self, word: str) -> Option:
        if _key(word) not in self.options:
            hint = suggest(word, self.options) or f" The options are {listing(self.options, 40)}."
            raise InputError(f"there is no option {quote(word)}.{hint}")
        return self.options[_key(word)]

    def apply(self, spec: str, state: _State, folder: Path, chain: tuple[str, ...]) -> _State:
        is_one_file = os.path.isfile(folder / spec)  # noqa: PTH113 (Path.is_file may raise)
        items = [spec] if is_one_file else [item.strip() for item in spec.split(",")]
        items = [item for item in items if item]
        problems = Problems()
        for number, item in enumerate(items):
            with problems.gather():
                path = self.sets.get(_key(item))
                if path is None and not item.lower().endswith(".toml"):
                    self.set_item(item, state)
                    continue
                state = self.rule_set(path or folder / item, chain)
                if number:
                    notice(
                        f"Rules {quote(spec)}: the rule set {quote(item)} resets everything, so "
                        f"{quote(','.join(items[:number]))} has no effect. Put the rule set first."
                    )
        problems.raise_any()
        return state

    def set_item(self, item: str, state: _State) -> None:
        word, equals, text = item.partition("=")
        key = _key(word)
        if equals:
            self.set(self.option(word.strip()), text, state)
        elif option := self.options.get(key):
            if option.value_type is not bool and not option.stacks:
                raise InputError(f"{key} needs a value, as {key}=VALUE: {option.expected}.")
            self.set(
                option, int(state.values[option.name] or 0) + 1 if option.stacks else True, state
            )
        elif option := self.options.get(key.removeprefix("no-")):
            can_be_none = option.default is None or "none" in option.choices
            is_switch = option.value_type is bool or option.stacks
            if not is_switch and not can_be_none:
                raise InputError(f"{option.name} is not a switch. Write {option.name}=VALUE.")
            self.set(option, not is_switch and "none", state)
        else:
            raise self.unknown(item)

    def unknown(self, item: str) -> InputError:
        switches = [key for key, option in self.options.items() if option.value_type is bool]
        words = [*self.sets, *self.options, *(f"no-{switch}" for switch in switches)]
        hint = suggest(item, words) or (
            f" The rule sets are {listing(self.sets, 40)}, or a .toml file; the options are "
            f"{listing(self.options, 40)}. Separate items with commas."
        )
        return InputError(f"{quote(item)} is not a rule set or a switch.{hint}")

    def set(self, option: Option, given: object, state: _State) -> None:
        state.values[option.name] = option.parse(given)
        if self.book.implied:
            state.values.update(self.book.implied(option.name, state.values))

    def rule_set(self, path: Path, chain: tuple[str, ...]) -> _State:
        self.files_read += 1
        if len(chain) >= MAX_NESTING or self.files_read > MAX_RULE_FILES:
            raise InputError(f"{path}: the rule files have too many bases. Merge some of them.")
        data = {_key(key): value for key, value in read_toml(path).items()}
        if not data:
            notice(f"{path}: is empty, so the rules are {quote(self.book.default)}.")
        real = os.path.realpath(path)
        if real in chain:
            circle = " -> ".join(Path(link).name for link in (*chain, real))
            raise InputError(f"the bases go round in a circle ({circle}). Remove one.")
        state = self.base(data.pop("base", ""), path, (*chain, real))
        data.pop("description", None)
        problems = Problems()
        with problems.gather(f"{path}: "):
            state.banned += name_list(data.pop("banned", []), "banned")
        with problems.gather(f"{path}: "):
            parts = {key: data.pop(key) for key in FORMAT_KEYS if key in data}
            state.format = state.format.extended(parts, path, self.book.flags)
        table = data.pop("options") if isinstance(data.get("options"), dict) else {}
        for key, value in (*data.items(), *table.items()):
            with problems.gather(f"{path}: "):
                if _key(key) in ("base", "banned", "description", *FORMAT_KEYS):
                    raise InputError(f"move {key} above the line [options].")
                if _key(key) in self.book.flags:
                    raise InputError(f"put {key} under a line [add] or [lift].")
                self.set(self.option(key), value, state)
        problems.raise_any()
        return state

    def base(self, spec: object, path: Path, chain: tuple[str, ...]) -> _State:
        if not isinstance(spec, str):
            raise InputError(f'{path}: base must be text, as in base = "{self.book.default}".')
        state = self.plain() if path in self.sets.values() else self.default_set(chain)
        try:
            return self.apply(spec, state, path.parent, chain)
        except InputError as error:
            raise InputError(*(f"{path}, base: {each}" for each in error.problems)) from None
