import warnings
from pathlib import Path

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, get_data_path

from simulator.render.plots.canvas import house_style
from simulator.render.sections import write_plots
from tests.render.made_up import simulation


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Leaves only Matplotlib's own fonts, and adds one with the given characters."""
    manager = font_manager.fontManager
    own = [font for font in manager.ttflist if Path(font.fname).is_relative_to(get_data_path())]
    monkeypatch.setattr(manager, "ttflist", own)

    def add(family, characters):
        names = [".notdef", "blank"]
        font = FontBuilder(1000)
        font.setupGlyphOrder(names)
        font.setupCharacterMap(dict.fromkeys(map(ord, characters), "blank"))
        font.setupGlyf({name: TTGlyphPen(None).glyph() for name in names})
        font.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
        font.setupHorizontalHeader(ascent=800, descent=-200)
        font.setupNameTable({"familyName": family, "styleName": "Regular"})
        font.setupOS2()
        font.setupPost()
        font.save(tmp_path / f"{family}.ttf")
        manager.addfont(tmp_path / f"{family}.ttf")

    return add


@pytest.mark.filterwarnings("error")
def test_one_notice_names_only_the_characters_that_no_font_has(install, tmp_path, caplog):
    install("Yu Gothic", "竜")
    write_plots(simulation(cards=20, names=["용"], pool="竜龙"), tmp_path)
    (message,) = caplog.messages
    assert '"龙" (U+9F99)' in message
    assert '"용" (U+C6A9)' in message
    assert "竜" not in message


def test_a_font_for_each_language_leaves_nothing_to_tell(install, tmp_path, caplog):
    install("Hiragino Sans", "竜")
    install("WenQuanYi Zen Hei", "龙")
    install("Malgun Gothic", "용")
    write_plots(simulation(cards=20, names=["용"], pool="竜龙", title="竜"), tmp_path)
    assert not caplog.messages


def test_other_warnings_get_through():
    with pytest.warns(UserWarning, match="collapsed"), house_style():
        warnings.warn("The axes collapsed.", stacklevel=1)
