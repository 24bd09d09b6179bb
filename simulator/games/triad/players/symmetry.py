"""The board's eight symmetries. Turned or mirrored copies of a position are described alike."""

from simulator.engine.language.kernels import bits, inline
from simulator.engine.language.records import lookup
from simulator.games.triad.state import CELLS, FULL_BOARD, WALL, neighbour

SYMMETRIES = 8
MIRRORED = 4  # The bit of a symmetry that says so.


def _cell_under(symmetry: int, cell: int) -> int:
    """Mirrored from left to right or not, and then turned clockwise."""
    row, column = divmod(cell, 3)
    column = 2 - column if symmetry & MIRRORED else column
    for _ in range(symmetry % 4):
        row, column = column, 2 - row
    return 3 * row + column


def _side_under(symmetry: int, side: int) -> int:
    return ((-side if symmetry & MIRRORED else side) + symmetry) % 4


_IMAGES = [
    [
        sum(1 << _cell_under(symmetry, cell) for cell in bits(cells))
        for symmetry in range(SYMMETRIES)
    ]
    for cells in range(FULL_BOARD + 1)
]
_LOWEST = sorted(set(map(min, _IMAGES)))
_INNER = [(c, side) for c in range(CELLS) for side in range(4) if neighbour(c, side) != WALL]

SHAPES, EDGES = len(_LOWEST), len(_INNER)

_SHAPES = lookup(_LOWEST.index(min(images)) for images in _IMAGES)
_UPRIGHT = lookup(
    best[luck % len(best)]
    for images in _IMAGES
    for best in [[each for each in range(SYMMETRIES) if images[each] == min(images)]]
    for luck in range(SYMMETRIES)
)
_CELLS = lookup(_cell_under(each, cell) for each in range(SYMMETRIES) for cell in range(CELLS))
_SIDES = lookup(_side_under(each, side) for each in range(SYMMETRIES) for side in range(4))
_EDGES = lookup(
    _INNER.index(edge) if edge in _INNER else 0
    for each in range(SYMMETRIES)
    for cell in range(CELLS)
    for side in range(4)
    for edge in [(_cell_under(each, cell), _side_under(each, side))]
)


@inline
def shape_of(cells: int) -> int:
    """The same number for a set of cells and all its copies."""
    return _SHAPES[cells]


@inline
def upright(cells: int, luck: int) -> int:
    """A symmetry that takes a set of cells to its standard copy. `luck` picks among several."""
    return _UPRIGHT[SYMMETRIES * cells + luck]


@inline
def cell_under(symmetry: int, cell: int) -> int:
    return _CELLS[CELLS * symmetry + cell]


@inline
def side_under(symmetry: int, side: int) -> int:
    return _SIDES[4 * symmetry + side]


@inline
def edge_under(symmetry: int, cell: int, side: int) -> int:
    """A number for each side of a cell that faces another cell."""
    return _EDGES[4 * (CELLS * symmetry + cell) + side]
