"""The HTML report in a real browser, with no network."""

import html
import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from simulator.render.report import write_report
from tests.render.studied import TYPED, report
from tests.studies.sheets import study, triad_card, twins, write_sheet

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
  input.value = "STRONG learned";
  input.dispatchEvent(new Event("input"));
  seen.filtered = shown(0);
  seen.count = table.querySelector("output").value;
  seen.widths = [...document.images].map((image) => image.naturalWidth);
  document.title = JSON.stringify(seen);
  console.log("read");
});
</script>"""


PHONE_READER = """<script>
addEventListener("load", async () => {
  const moved = () => new Promise((done) => addEventListener("hashchange", done, { once: true }));
  const view = document.querySelector("dialog"), seen = {};
  const open = async (link) => (link.click(), await moved(), view.querySelector("h2").textContent);
  seen.overflow = document.documentElement.scrollWidth - innerWidth;
  seen.width = innerWidth;
  const figure = document.querySelector("section:not(.front) figure");
  const spots = [...figure.querySelectorAll(".spot")];
  const top = spots.reduce((a, b) => (a.offsetTop <= b.offsetTop ? a : b));
  top.scrollIntoView({ block: "center" });
  const box = top.getBoundingClientRect();
  const pointed = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
  pointed.dispatchEvent(new MouseEvent("mouseover", { bubbles: true }));
  const tip = document.querySelector("#tip");
  [seen.spots, seen.tip] = [spots.length, tip.innerText];
  seen.tipRight = tip.getBoundingClientRect().right;
  const image = figure.querySelector("img"), canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.naturalWidth, image.naturalHeight];
  canvas.getContext("2d").drawImage(image, 0, 0);
  const [left, down] = [top.style.left, top.style.top].map((side) => parseFloat(side) / 100);
  const at = [left * canvas.width, down * canvas.height];
  seen.colour = [...canvas.getContext("2d").getImageData(...at, 1, 1).data].slice(0, 3);
  seen.fromPlot = await open(pointed);
  seen.fromTable = [];
  for (const link of [...document.querySelectorAll("#table-cards td a")].reverse().slice(0, 3)) {
    seen.fromTable.push([link.textContent, await open(link)]);
  }
  seen.fromChange = await open(document.querySelector(".change .links a"));
  seen.view = view.innerText;
  seen.curve = view.querySelector("polyline").points.length;
  seen.viewOverflow = Math.max(view.scrollWidth - view.clientWidth, view.offsetWidth - innerWidth);
  view.querySelector("button").click();
  seen.isClosed = !view.open;
  console.log(`seen ${encodeURIComponent(JSON.stringify(seen))}`);
});
</script>"""
HOSTILE = f'</script><img src=x onerror=console.log(1)> "{"W" * 60}" & {TYPED}'


def browse(page):
    """The page's title and console, once it has loaded."""
    if BROWSER is None:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("needs chromium or google-chrome on PATH")
    profile = f"--user-data-dir={page.parent / 'profile'}"
    options = [
        *("--headless", "--disable-gpu", "--no-first-run", profile, "--virtual-time-budget=5000"),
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
    title = html.unescape(re.search("<title>(.*?)</title>", done.stdout)[1])
    return title, re.findall(r'CONSOLE.*?\] "(.*?)"', done.stderr)


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """What a reader saw, and the console. The page is opened away from its PNGs."""
    folder, page = tmp_path_factory.mktemp("report"), tmp_path_factory.mktemp("alone") / "r.html"
    write_report(report(), folder)
    page.write_bytes((folder / "report.html").read_bytes() + READER.encode())
    title, console = browse(page)
    return json.loads(title) | {"console": console}


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    """A real report on a set with one planted card, in a frame as wide as a phone."""
    folder = tmp_path_factory.mktemp("phone")
    sheet = write_sheet(folder / "cards.csv", [*twins(20), triad_card(HOSTILE, [9] * 4)])
    study("triad", cards=sheet, skills="learned", games=4_000, out=folder / "run")
    page = (folder / "run" / "report.html").read_bytes()
    (folder / "read.html").write_bytes(page + PHONE_READER.encode())
    (folder / "phone.html").write_text(
        "<title>Phone</title><iframe src=read.html width=360 height=500>"
    )
    (line,) = browse(folder / "phone.html")[1]  # Nothing else was logged: no name ran as code.
    return json.loads(unquote(line.removeprefix("seen ")))


def test_nothing_is_wider_than_a_phone(phone):
    assert phone["width"] == 360
    assert phone["overflow"] <= 0
    assert phone["viewOverflow"] <= 0
    assert phone["tipRight"] <= 360


def test_a_cards_view_opens_from_a_change_a_table_and_a_plot(phone):
    assert phone["fromChange"] == phone["fromPlot"] == HOSTILE
    assert phone["isClosed"]
    assert len(phone["fromTable"]) == 3
    assert all(link == title for link, title in phone["fromTable"])


def test_a_cards_view_has_its_numbers_its_gaps_and_a_game(phone):
    for part in ("north 9; east 9", "It is too strong.", "random", "uses it in", "player wins"):
        assert part in phone["view"]
    assert f": {HOSTILE}" in phone["view"]  # A move of the game.
    assert phone["curve"] >= 4


def test_hovering_names_the_point_that_is_drawn_there(phone):
    assert phone["spots"] == 21
    assert phone["tip"].startswith(f"{HOSTILE}: +")
    assert phone["colour"] == [0xD5, 0x5E, 0x00]  # A strong card's.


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
