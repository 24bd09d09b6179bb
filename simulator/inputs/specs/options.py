"""One rule option, and the values that it accepts."""

import math
import re
from dataclasses import dataclass

from simulator.errors import InputError
from simulator.inputs.names import fold, suggest
from simulator.inputs.problems import listing, quote

OptionValue = bool | int | float | str | None

_SWITCH_WORDS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


@dataclass(frozen=True)
class Option:
    """The default's type is the option's. A default of None means no limit, and needs `kind`."""

    name: str
    default: OptionValue
    help: str
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 1_000_000
    kind: type | None = None
    aliases: tuple[str, ...] = ()
    stacks: bool = False  # A count that is also written as a switch: each mention adds one.

    @property
    def value_type(self) -> type:
        return self.kind or (str if self.default is None else type(self.default))

    @property
    def expected(self) -> str:
        """What the option accepts, in words."""
        if self.value_type is bool:
            return "true or false"
        optional = ", or none" if self.default is None else ""
        if self.choices:
            return f"one of {listing(self.choices)}{optional}"
        if self.value_type is str:
            return "text"
        number = "a whole number" if self.value_type is int else "a number"
        percent = ", or a percentage" if self.value_type is float else ""
        return f"{number} from {self.low:,.15g} to {self.high:,.15g}{percent}{optional}"

    def parse(self, given: object) -> OptionValue:
        """The value of what was typed in a spec, or stored in TOML or JSON."""
        text = str(given).strip()
        if self.default is None and text.casefold() == "none":
            return None
        is_scalar = isinstance(given, bool | int | float | str)
        value = self._convert(text) if is_scalar else None
        if value is None:
            hint = suggest(text, self.choices)
            raise InputError(f"{self.name} must be {self.expected}, not {quote(given)}.{hint}")
        return value

    def _convert(self, text: str) -> OptionValue:
        if self.value_type is bool:
            return _SWITCH_WORDS.get(text.casefold())
        if self.value_type is str:
            choices = (choice for choice in self.choices if fold(choice) == fold(text))
            return next(choices, None) if self.choices else text
        if self.stacks and text.casefold() in _SWITCH_WORDS:
            return int(_SWITCH_WORDS[text.casefold()])
        is_percent = self.value_type is float and text.endswith("%")
        digits = text[:-1].strip() if is_percent else text
        if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", digits):
            return None
        number = float(digits) / (100 if is_percent else 1)
        if not (math.isfinite(number) and self.low <= number <= self.high):
            return None
        if self.value_type is int:
            return int(number) if number.is_integer() else None
        return number
