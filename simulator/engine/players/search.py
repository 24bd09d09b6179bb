"""Information-set Monte Carlo tree search.

Each iteration redeals what the searcher cannot see, walks one shared tree and plays the game out.
Three things make a small budget go far:

- The root is a knock-out (sequential halving): each round drops the worse half of the moves.
- Every root move meets the same redeals and the same luck, so their differences are less noisy.
- The scripted move is the incumbent. It is never dropped, and must be beaten by a margin.

Decisions use only exactly rounded arithmetic, so they are the same on every machine.
"""

from math import sqrt

from simulator.engine.language.kernels import bit_length, clone, inline, kernel, specialised
from simulator.engine.language.streams import Stream, next_word, open_stream, shuffle, skip
from simulator.engine.players.strategy import Strategy, quick_choice
from simulator.engine.players.tree import (
    MAX_DEPTH,
    ROOT,
    Tree,
    any_untried,
    child,
    clear_nodes,
    grow,
    most_promising,
    offer_moves,
    rank_moves,
)
from simulator.engine.protocol import (
    CERTAIN_WIN,
    NOBODY,
    Outcome,
    Setup,
    State,
    decider,
    fixed_choices,
    is_forced,
    list_moves,
    outcome,
    play,
    redeal,
    scripted_move,
    value,
)

_MARGIN = 0.15 * CERTAIN_WIN  # Times the square root of the visits: a fraction of a standard error.


@kernel
def search_move(state: State, setup: Setup, strategy: Strategy, tree: Tree, stream: Stream) -> int:
    candidates = tree.candidates
    if is_forced(state, setup, candidates):
        return candidates.items[0]
    _line_up(tree, scripted_move(state, setup, tree.moves, strategy.weights, stream), stream)
    clear_nodes(tree, strategy.iterations)

    key = next_word(stream)
    budget, visits = strategy.iterations, 0
    alive = min(candidates.size, max(2, budget // 3))
    while 1 < alive <= budget:
        each = max(1, budget // (bit_length(alive - 1) * alive))
        for visit in range(visits, visits + each):
            for place in range(alive):
                move = candidates.items[place]
                tree.totals[place] += _iterate(state, setup, strategy, tree, move, key, visit)
        budget -= each * alive
        visits += each
        rank_moves(tree, 1, alive)
        alive = (alive + 1) // 2

    beaten = tree.totals[1] > tree.totals[0] + _MARGIN * sqrt(visits)
    return candidates.items[1 if beaten else 0]


@kernel
def _line_up(tree: Tree, incumbent: int, stream: Stream) -> None:
    """Put the incumbent first and its challengers after it, in a random order."""
    items = tree.candidates.items
    for place in range(tree.candidates.size):
        tree.totals[place] = 0
        if items[place] == incumbent:
            items[place], items[0] = items[0], incumbent
    shuffle(items, 1, tree.candidates.size, stream)


@kernel
def _iterate(
    root: State, setup: Setup, strategy: Strategy, tree: Tree, move: int, key: int, visit: int
) -> int:
    """Try a root move in the visit-th redeal, and return how well it did for the searcher."""
    state, stream = clone(root), Stream()
    searcher = decider(state)
    open_stream(stream, key, visit)
    redeal(state, setup, searcher, stream)

    depth = _descend(state, setup, strategy, tree, move, stream)

    for_a = _judge(state, setup)
    for step in range(depth):
        visited = tree.nodes[tree.path[step]]
        visited.visits += 1
        visited.total += CERTAIN_WIN - for_a if visited.key & 1 else for_a
    return CERTAIN_WIN - for_a if searcher else for_a


@specialised
def _descend(
    state: State, setup: Setup, strategy: Strategy, tree: Tree, move: int, stream: Stream
) -> int:
    """Walk down the tree, add a node and play on. Returns the length of `tree.path`."""
    node = tree.path[0] = grow(tree, ROOT, move, decider(state))
    depth, in_tree = 1, tree.nodes[node].visits > 0
    for left in range(strategy.horizon - 1, -1, -1):
        play(state, setup, move)
        side = decider(state)
        if side == NOBODY or left == 0:
            break
        move = quick_choice(state, setup, strategy.playouts, strategy.weights, tree.moves, stream)
        if in_tree and _is_a_choice(state, setup, tree):
            move = _select(state, setup, tree, node, move, stream)
            node = tree.path[depth] = grow(tree, node, move, side)
            depth += 1
            in_tree = tree.nodes[node].visits > 0 and depth < MAX_DEPTH
    return depth


@kernel
def _judge(state: State, setup: Setup) -> int:
    if decider(state) != NOBODY:
        return value(state, setup)
    result = outcome(state)
    return CERTAIN_WIN // 2 * (Outcome.DRAW if result == Outcome.CUT_OFF else result)


@inline
def _is_a_choice(state: State, setup: Setup, tree: Tree) -> bool:
    """Lists the moves, unless they are fixed."""
    if fixed_choices(state, setup):
        return fixed_choices(state, setup) > 1
    return not is_forced(state, setup, tree.moves)


@inline
def _select(
    state: State, setup: Setup, tree: Tree, parent: int, suggested: int, stream: Stream
) -> int:
    """The playout's own move first, and others as visits grow."""
    side, choices = decider(state), fixed_choices(state, setup)
    is_new = child(tree, parent, suggested, side) == ROOT
    if choices and is_new:
        tree.nodes[parent].waves += 1
        skip(stream, choices - tree.nodes[parent].children)
        return suggested
    if choices:
        list_moves(state, setup, tree.moves)
    tried = offer_moves(tree, parent, side)
    untried = tree.moves.size - tried
    if not is_new and untried > 0 and 4 * tried * tried < tree.nodes[parent].visits:
        return any_untried(tree, parent, side, stream)
    skip(stream, untried)  # As many as picking one would take.
    return suggested if is_new else most_promising(tree, parent)
