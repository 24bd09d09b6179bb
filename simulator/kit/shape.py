"""A kit game's state and setup, built from the three records that its author wrote."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from simulator.engine.language import records
from simulator.engine.language.piles import MAX_KINDS, MAX_PILE
from simulator.engine.language.records import I16, I32, Array, fill
from simulator.engine.language.streams import Stream
from simulator.errors import InputError
from simulator.kit.declaring import Effect, Part, Setting, Sight, is_number, make_record, parts_of
from simulator.kit.players import Traits
from simulator.kit.turns import MAX_PARTS, NOWHERE, Layout, Ledger, Offsets

_MOST_BYTES = 1 << 16  # States are copied onto the stack.
_KITS_OWN: Mapping[str, Any] = {"to_move": I32, "turns": I32, "ledger": Ledger}


class Shape:
    def __init__(self, scope: Mapping[str, Any], hand: int) -> None:
        module = scope["__name__"]
        state, self.card = (_declared(scope, name) for name in ("State", "Card"))
        rules = _declared(scope, "Rules") if "Rules" in scope else make_record("Rules", module, {})
        self.settings: dict[str, Setting] = {}
        for name, (_, given) in rules.declared_fields.items():
            if not isinstance(given, Setting):
                raise InputError(f'Rules.{name} needs its default: = option(20, "What it is")')
            self.settings[name] = given
        self.parts = list(parts_of(state))
        self._check(state)
        decks = [p for p in self.parts if p.sight == Sight.NOBODY and p.name == "deck"]
        if len(decks) not in (1, 2):
            raise InputError(
                "write deck: Deck once: in State to share it, or in the record of sides"
            )
        self.is_shared, self.decks = len(decks) == 1, [decks[0].offset, decks[-1].offset]
        hands = [part for part in self.parts if part.sight == Sight.OWNER]
        self.hands = [next((p.offset for p in hands if p.owner == n), NOWHERE) for n in range(2)]
        if (hand or self.is_shared) and self.hands[0] == NOWHERE:
            raise InputError("the record of State.sides needs a Hand, for the opening cards")
        self.state = _record("State", module, dict(state._fields_) | dict(_KITS_OWN))
        self.setup = _record(
            "Setup",
            module,
            {
                "rules": rules,
                "cards": self.card * MAX_KINDS,
                "traits": Annotated[Array[Traits], MAX_KINDS],
                "layout": Layout,
                **dict.fromkeys(("is_shared", "from_script"), bool),
                **dict.fromkeys(("pool_size", "supply_size", "trait_count"), I32),
                **dict.fromkeys(("deck_size", "copies", "opening"), I32),
                "supply": Annotated[Array[I16], MAX_KINDS],  # For random decks.
                "deck": Annotated[Array[I16], MAX_PILE],  # A shared one.
            },
        )

    def _check(self, state: Any) -> None:
        for name in _KITS_OWN.keys() & state.declared_fields.keys():
            raise InputError(f"State.{name} is a name that the kit uses. Call it something else")
        if {part.owner for part in self.parts} - {None} != {0, 1}:
            raise InputError("State needs a field sides: Both[Side], where Side is a @record")
        for part in self.parts:
            if part.hint is Effect or (part.sight == Sight.OWNER and part.owner is None):
                raise InputError(
                    f"{part.name} cannot be there: a Hand belongs in sides, and an Effect in Card"
                )
        others = sum(not is_number(part.hint) for part in self.parts)
        if others > MAX_PARTS or records.size_of(state) > _MOST_BYTES:
            raise InputError(f"State may have {MAX_PARTS} piles and {_MOST_BYTES:,} bytes at most")

    def lay_out(self, layout: Layout, known_decks: bool) -> None:
        fill(layout.decks, self.decks)
        fill(layout.hands, self.hands)
        _list(layout.streams, (part for part in self.parts if part.hint is Stream))
        for side in range(2):
            order = side, 1 - side, None
            parts = sorted(self.parts, key=lambda part: order.index(part.owner))
            piles = [part for part in parts if part.sight is not None]
            unseen = [part for part in piles if not part.is_seen_by(side)]
            guessed = (
                [] if self.is_shared or known_decks else [p for p in unseen if p.owner != side]
            )
            # With decks of their own, the other side's cards are no part of one's own deck.
            others = [p for p in unseen if p.owner != side and not self.is_shared]
            _list(layout.guessed[side], guessed)
            _list(layout.known[side][0], (part for part in unseen if part not in others))
            _list(layout.known[side][1], (part for part in others if part not in guessed))
            _list(layout.seen[side], (part for part in piles if part not in unseen))
            # A pile's first field is its size.
            _list(layout.numbers[side], [*piles, *(p for p in parts if is_number(p.hint))])


def _list(offsets: Offsets, parts: Iterable[Part]) -> None:
    listed = [part.offset for part in parts][:MAX_PARTS]
    offsets.size = len(listed)
    fill(offsets.of, listed)


def _declared(scope: Mapping[str, Any], name: str) -> Any:
    if not hasattr(scope.get(name), "declared_fields"):
        raise InputError(f"there must be a class {name}, with @record on the line before it")
    return scope[name]


def _record(name: str, module: str, fields: Mapping[str, Any]) -> Any:
    return records.record(type(name, (), {"__annotations__": fields, "__module__": module}))
