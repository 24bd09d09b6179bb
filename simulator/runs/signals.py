"""The signals that stop a run as Ctrl-C does."""

import signal
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from types import FrameType

Handler = Callable[[int, FrameType | None], object]

_ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP", "SIGBREAK")]


class _InterruptOnce:
    """A closing terminal sends its signal twice, and the second must not break off the saving."""

    has_come = False

    def __call__(self, *_: object) -> None:
        if not self.has_come:
            self.has_come = True
            raise KeyboardInterrupt


@contextmanager
def handling(handlers: Mapping[int, Handler]) -> Iterator[None]:
    """Does nothing outside the main thread, which alone gets signals."""
    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.getsignal(number) for number in handlers if is_main}
    try:
        for number in before:
            signal.signal(number, handlers[number])
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


@contextmanager
def endings_as_ctrl_c() -> Iterator[None]:
    """A signal that is ignored, or has a handler already, is left so."""
    fatal = [number for number in _ENDINGS if signal.getsignal(number) is signal.SIG_DFL]
    with handling(dict.fromkeys(fatal, _InterruptOnce())):
        yield


def interrupting() -> dict[int, Handler]:
    """By signal, the handlers that stand for Ctrl-C now. A caller's own are not among them."""
    return {
        number: handler
        for number in (signal.SIGINT, *_ENDINGS)
        if callable(handler := signal.getsignal(number))
        and (handler is signal.default_int_handler or isinstance(handler, _InterruptOnce))
    }
