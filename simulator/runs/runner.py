"""What a study plays its batches through."""

from collections.abc import Callable, Iterator

from tqdm import tqdm

from simulator.runs.executor import Executor
from simulator.runs.shards import Tallies, Work, add_up

_FIRST_LOOK = 250
_SHARE_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed} so far, about {remaining} left"


class Runner:
    def __init__(self, executor: Executor, progress: bool = False) -> None:
        self._executor, self._progress = executor, progress
        self._bar = tqdm(disable=True)
        self.games = 0  # Played so far.

    def expect_games(self, games: int) -> None:
        self._show(total=games, unit=" games", unit_scale=True)

    def expect_cost(self, cost: float) -> None:
        """For a study whose batches differ in pace: each then says what its deals cost."""
        self._show(total=cost, bar_format=_SHARE_BAR, smoothing=0)

    def _show(self, **style: object) -> None:
        self._bar.close()
        self._bar = tqdm(leave=False, disable=not self._progress, **style)  # type: ignore[call-overload]

    def begin(self, step: str) -> None:
        self._bar.set_description_str(step)

    def skip(self, cost: float) -> None:
        """Count as done what a study found that it need not play."""
        self._advance(cost)

    def _advance(self, amount: float) -> None:
        if self._progress and self._bar.total:
            self._bar.update(max(0, min(amount, self._bar.total - self._bar.n)))

    def play(self, work: Work, deals: range, cost: float | None = None) -> Tallies:
        """`cost` is a deal's; by default, its games."""

        def shards() -> Iterator[Tallies]:
            for shard, tallies in self._executor.play(work, deals):
                self._advance(len(shard) * (2 * len(tallies) if cost is None else cost))
                self.games += sum(2 * tally.deals for tally in tallies)
                yield tallies

        return add_up(shards())

    def play_until(
        self,
        work: Work,
        deals: range,
        is_precise: Callable[[Tallies], bool] | None,
        cost: float | None = None,
    ) -> Tallies:
        """Stop early once that is true. It is asked only at fixed counts, so the seed decides."""
        if is_precise is None:
            return self.play(work, deals, cost)
        done, total = 0, Tallies()
        while done < len(deals) and not (total and is_precise(total)):
            look = max(_FIRST_LOOK, done + done // 4)
            total = add_up([total, self.play(work, deals[done:look], cost)])
            done = look
        return total

    def close(self) -> None:
        self._bar.close()
        self._executor.close()
