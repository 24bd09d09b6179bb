"""Fonts for names in Chinese, Japanese and Korean, which Matplotlib's own font lacks."""

import logging
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from matplotlib import font_manager, get_cachedir

from simulator.inputs.problems import notice, quote

# Each character is drawn in the first font that has it.
_FALLBACKS = (
    # Windows
    *("Yu Gothic", "Meiryo", "MS Gothic", "Microsoft YaHei", "Microsoft JhengHei", "SimSun"),
    "Malgun Gothic",
    # macOS
    *("Hiragino Sans", "PingFang SC", "Hiragino Sans GB", "Heiti TC", "Apple SD Gothic Neo"),
    *("AppleGothic", "Arial Unicode MS"),
    # Linux
    *(f"Noto Sans{kind} {land}" for kind in (" CJK", "") for land in ("JP", "SC", "TC", "KR")),
    *("Source Han Sans", "IPAGothic", "WenQuanYi Zen Hei", "WenQuanYi Micro Hei", "NanumGothic"),
    "Droid Sans Fallback",
)
_EXAMPLES = 5


def font_families() -> list[str]:
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return ["DejaVu Sans", *(name for name in _FALLBACKS if name in installed)]


@contextmanager
def telling_of_boxes() -> Iterator[None]:
    """One notice in place of Matplotlib's warning for every character that no font has."""
    log = logging.getLogger("matplotlib.font_manager")
    level = log.level
    log.setLevel(logging.ERROR)  # It would warn of each fallback that has no bold.
    try:
        with warnings.catch_warnings(record=True) as caught:
            warnings.filterwarnings("always", "Glyph .* missing from font")
            warnings.filterwarnings("ignore", "Matplotlib currently does not")
            yield
    finally:
        log.setLevel(level)
    missing: dict[str, None] = {}
    for each in caught:
        if glyph := re.match(r"Glyph (\d+) .* missing from font", str(each.message)):
            missing[chr(int(glyph[1]))] = None
        else:
            warnings.showwarning(each.message, each.category, each.filename, each.lineno)
    if missing:
        examples = ", ".join(
            f"{quote(char)} (U+{ord(char):04X})" for char in [*missing][:_EXAMPLES]
        )
        notice(
            f"The plots show boxes for characters that none of their fonts has: {examples}"
            f"{' and more' * (len(missing) > _EXAMPLES)}. For Chinese, Japanese or Korean, install "
            f"Noto Sans CJK, and delete Matplotlib's list of fonts in {get_cachedir()}."
        )
