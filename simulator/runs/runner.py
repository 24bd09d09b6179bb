"""What a study plays its batches through."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm

from simulator.errors import RunError
from simulator.runs.executors.executor import Executor, ExecutorError
from simulator.runs.executors.sharing import Played
from simulator.runs.folder.checkpoint import Checkpoint, Kept, Progress
from simulator.runs.shards import Tallies, Work, add_up

_FIRST_LOOK = 250
_SHARE_BAR = "{desc} {percentage:3.0f}%|{bar}| {elapsed} so far, about {remaining} left"


def next_look(done: int) -> int:
    """After how many deals to ask again whether a result is precise enough."""
    return max(_FIRST_LOOK, done + done // 4)


class Runner:
    def __init__(
        self, executor: Executor, progress: bool = False, checkpoint: Checkpoint | None = None
    ) -> None:
        self._checkpoint = checkpoint
        self._current = Progress("", [])
        self.stopped = False  # By Ctrl-C.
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

        if self.stopped:
            raise KeyboardInterrupt
        checkpoint = None if work.has_lessons else self._checkpoint
        progress = self._current = (
            checkpoint.progress(work, deals) if checkpoint else Progress("", [deals])
        )
        cost = 2 * len(work.seatings) if cost is None else cost
        self._advance(cost * (len(deals) - sum(map(len, progress.left))))
        for gap in progress.left:
            for shard, tallies in self._shards(work, gap):
                progress.add(shard, tallies)
                self._advance(cost * len(shard))
                if checkpoint:
                    checkpoint.note(progress)
        self.games += sum(2 * tally.deals for tally in progress.tallies)
        return progress.tallies

    def keep(self, state: bytes) -> None:
        """For a study whose batches are too large to save: what it needs to go on from here."""
        if self._checkpoint:
            self._checkpoint.note(Kept(state))

    def recall(self, restore: Callable[[bytes], None]) -> None:
        """Hand over the state that was last kept, if there is one."""
        if self._checkpoint:
            self._checkpoint.recall(restore)

    def _shards(self, work: Work, deals: range) -> Iterator[Played]:
        try:
            yield from self._executor.play(work, deals)
        except ExecutorError as error:
            way_on = "Give the command again."
            if self._checkpoint and self._checkpoint.has_games:
                way_on = f"The games so far are kept. Run: {self._checkpoint.resuming}"
            raise RunError(
                f"{error} {way_on}\nWithout --scheduler, the games are played on this machine."
            ) from None

    @contextmanager
    def until_stopped(self) -> Iterator[None]:
        """Ctrl-C leaves the block, and the study goes on to tell what it has."""
        try:
            yield
        except KeyboardInterrupt:
            self.stopped = True

    def play_until(
        self,
        work: Work,
        deals: range,
        is_precise: Callable[[Tallies], bool] | None,
        cost: float | None = None,
    ) -> Tallies:
        """Stop early once that is true. It is asked only at fixed counts, so the seed decides.

        After Ctrl-C this gives what was played, if anything was.
        """
        done, total = 0, Tallies()
        while done < len(deals) and not (total and is_precise and is_precise(total)):
            look = next_look(done) if is_precise else len(deals)
            self._current = Progress("", [])
            with self.until_stopped():
                self.play(work, deals[done:look], cost)
            total, done = add_up(filter(None, [total, self._current.tallies])), look
            if self.stopped and not total:
                raise KeyboardInterrupt
            if self.stopped:
                break
        return total

    def close(self) -> None:
        self._executor.close()
        self._bar.close()
