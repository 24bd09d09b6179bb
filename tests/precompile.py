"""Compiles every game on all cores, so that no test waits idle for another's compile."""

from concurrent.futures import ProcessPoolExecutor
from itertools import product

from simulator.engine.program import compiled_program
from simulator.games import find_game, game_names


def compile_game(game, checked):
    compiled_program(find_game(game).kernels, checked)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(compile_game, *zip(*product(game_names(), (True, False)), strict=True)))
