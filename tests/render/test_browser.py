"""The HTML report in a real browser, with no network."""

import html
import json
import os
import re
import shutil
import subprocess

import pytest

from simulator.render.report import write_report
from tests.render.studied import TYPED, report

BROWSER = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0

READER = """<script>
addEventListener("load", () => {
  const table = document.querySelector("#table-cards");
  const shown = (column) => [...table.querySelectorAll("tbody tr")]
    .filter((row) => row.offsetHeight).map((row) => row.cells[column].innerText);
  const sorted = (column) => (table.querySelectorAll("th button")[column].click(), shown(column));
  const seen = { falling: sorted(2), rising: sorted(2), names: sorted(0) };
  const input = table.querySelector("input");
  input.value = "STRONG random";
  input.dispatchEvent(new Event("input"));
  seen.filtered = shown(0);
  seen.count = table.querySelector("output").value;
  seen.widths = [...document.images].map((image) => image.naturalWidth);
  document.title = JSON.stringify(seen);
  console.log("read");
});
</script>"""


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """What a reader saw, and the console. The page is opened away from its PNGs."""
    if BROWSER is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("needs chromium or google-chrome on PATH")
    folder, alone = tmp_path_factory.mktemp("report"), tmp_path_factory.mktemp("alone")
    write_report(report(), folder)
    page = alone / "report.html"
    page.write_bytes((folder / "report.html").read_bytes() + READER.encode())
    options = [
        *("--headless", "--disable-gpu", "--no-first-run", f"--user-data-dir={alone / 'profile'}"),
        *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
        *("--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"),
        *("--enable-logging=stderr", "--dump-dom"),
    ]
    if IS_ROOT:
        options.append("--no-sandbox")  # Chromium refuses to start as root with its sandbox.
    done = subprocess.run(
        [BROWSER, *options, page.as_uri()], capture_output=True, encoding="utf-8", timeout=120
    )
    assert done.returncode == 0, done.stderr
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", done.stdout)[1]))
    return seen | {"console": re.findall(r'CONSOLE.*?\] "(.*?)"', done.stderr)}


def test_the_console_has_only_the_readers_own_line(visit):
    assert visit["console"] == ["read"]


def test_every_picture_loads(visit):
    assert len(visit["widths"]) == 4
    assert all(visit["widths"])


def test_numbers_sort_by_value_both_ways(visit):
    falling, rising = ([float(c.split()[0]) for c in visit[way]] for way in ("falling", "rising"))
    assert (falling[0], falling[-1]) == (8, -1.2)
    assert rising == sorted(falling) == falling[::-1]


def test_names_sort_naturally(visit):
    names = [name for name in dict.fromkeys(visit["names"]) if name != TYPED]
    assert names == [f"C{number}" for number in range(25)]


def test_the_filter_keeps_rows_with_every_word_and_names_show_as_typed(visit):
    assert visit["filtered"] == [TYPED]
    assert visit["count"] == "1 of 52 rows"
