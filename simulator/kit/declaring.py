"""What a game's author declares with: records and their fields, and kernels."""

from collections.abc import Callable, Iterator, Mapping
from enum import IntEnum
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar, cast, get_args, get_type_hints

from simulator.engine.language import kernels, records
from simulator.engine.language.piles import Pile
from simulator.engine.language.records import I32, Array
from simulator.engine.language.streams import Stream
from simulator.errors import InputError

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])

MAX_STEPS = 4
MAX_NUMBER = 1_000_000


class Sight(IntEnum):
    """Who sees a pile's cards. Everyone sees its size."""

    ALL = 0
    OWNER = 1
    NOBODY = 2


Hand: TypeAlias = Annotated[Pile, Sight.OWNER]
Deck: TypeAlias = Annotated[Pile, Sight.NOBODY]
Both: TypeAlias = Annotated[Array[T], 2]


@records.record
class Step:
    trigger: I32  # 0 for a step with none.
    verb: I32
    amount: I32


@records.record
class Effect:
    size: I32
    steps: Annotated[Array[Step], MAX_STEPS]


class Span(NamedTuple):
    low: int
    high: int
    sign: int


class Setting(NamedTuple):
    default: int
    help: str
    low: int
    high: int


class Words(NamedTuple):
    actions: Mapping[str, int]
    triggers: Mapping[str, int]


def column(low: int = 0, high: int = 100, *, sign: int = 0) -> Any:
    """A number of the card sheet. `sign` is 1 if more is stronger, and -1 if it is weaker."""
    if not -MAX_NUMBER <= low <= high <= MAX_NUMBER or sign not in (-1, 0, 1):
        raise InputError(f"a column goes from low to high, within {MAX_NUMBER:,}. sign is 1 or -1")
    return Span(low, high, sign)


def option(default: int, help: str, low: int = 0, high: int = 1000) -> Any:
    """A rule that --rules can set: a number, or with a default of True or False a switch."""
    if not isinstance(default, int) or not -MAX_NUMBER <= low <= default <= high <= MAX_NUMBER:
        raise InputError("an option's default is True, False or a whole number from low to high")
    return Setting(default, help, low, high)


def phrases(actions: Mapping[str, int], triggers: Mapping[str, int] | None = None) -> Any:
    """The words of the column `effect`, each with the number that stands for it in kernels."""
    for phrase in (*actions, *(triggers or {})):
        if "{" in phrase.replace("{number}", "", phrase in actions):
            raise InputError(f'"{phrase}": only an action has a hole, and only one {{number}}')
    return Words(actions, triggers or {})


def kernel(function: F) -> F:
    """Marks a function that is compiled. Its indexes are always checked."""
    return kernels.guarded(kernels.kernel(function))


class Declared(NamedTuple):
    hint: Any
    given: Any  # What follows its "=".


def record(declared: type[T]) -> type[T]:
    """Turns a class of annotated fields into one that kernels can use. All start as 0 or empty."""
    hints = get_type_hints(declared, include_extras=True)
    fields = {name: Declared(hint, vars(declared).get(name)) for name, hint in hints.items()}
    return cast(type[T], make_record(declared.__name__, declared.__module__, fields))


def make_record(name: str, module: str, fields: Mapping[str, Declared]) -> Any:
    stored = {}
    for field, (hint, given) in fields.items():
        if not isinstance(given, Span | Setting | Words | None):
            raise InputError(
                f"{name}.{field} cannot have a value here. Set it in start(), or for a rule "
                f'write option({given!r}, "What it is")'
            )
        stored[field] = _stored(hint, f"{name}.{field}")
    made: Any = records.record(type(name, (), {"__annotations__": stored, "__module__": module}))
    made.declared_fields = dict(fields)
    return made


def is_number(hint: Any) -> bool:
    return isinstance(hint, type) and issubclass(hint, int)


def _array_of(hint: Any) -> tuple[Any, int] | None:
    match get_args(hint):
        case (items, int(length)) if getattr(items, "__origin__", None) is Array:
            return get_args(items)[0], length
    return None


def _stored(hint: Any, field: str) -> Any:
    if is_number(hint):
        return I32
    if hint in (Pile, Hand, Deck):
        return Pile
    if hint in (Stream, Effect) or hasattr(hint, "declared_fields"):
        return hint
    if array := _array_of(hint):
        return records.storage_of(_stored(array[0], field)) * array[1]
    raise InputError(
        f"{field} cannot be a {getattr(hint, '__name__', hint)}. A field is an int, a bool, an "
        "IntEnum, a Pile, a Hand, a Deck, a Stream, a @record, or a list as "
        "Annotated[Array[int], 5]"
    )


class Part(NamedTuple):
    """A number, a pile or a stream, somewhere in a state."""

    name: str
    hint: Any
    offset: int
    owner: int | None  # For a part of `sides`.

    @property
    def sight(self) -> Sight | None:
        """None unless it is a pile."""
        sights = {Pile: Sight.ALL, Hand: Sight.OWNER, Deck: Sight.NOBODY}
        return sights.get(self.hint)

    def is_seen_by(self, side: int | None) -> bool:
        """None sees everything."""
        is_own = self.sight == Sight.OWNER and side == self.owner
        return side is None or is_own or self.sight == Sight.ALL


def parts_of(hint: Any, name: str = "", at: int = 0, owner: int | None = None) -> Iterator[Part]:
    if fields := getattr(hint, "declared_fields", None):
        for field, (inner, _) in fields.items():
            own = at + getattr(hint, field).offset
            yield from parts_of(inner, f"{name} {field}".strip(), own, owner)
    elif array := _array_of(hint):
        size = records.size_of(records.storage_of(_stored(array[0], name)))
        for number in range(array[1]):
            place = ("", number) if name == "sides" else (f"{name} {number + 1}", owner)
            yield from parts_of(array[0], place[0], at + number * size, place[1])
    else:
        yield Part(name, hint, at, owner)
