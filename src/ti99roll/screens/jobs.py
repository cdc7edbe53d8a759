"""Slow work that screens start, and then look in on once a frame."""

from collections.abc import Callable
from typing import Generic, TypeVar

_Result = TypeVar("_Result")


class Job(Generic[_Result]):
    def __init__(self, work: Callable[[Callable[[float], None]], _Result]) -> None:
        self.progress = 0.0
        self._work = work
        self._result: _Result | None = None
        self._failure: Exception | None = None

    def run(self, report: Callable[[float], None] | None = None) -> None:
        """Do the work. Its progress goes to `report`, or without one to `progress`."""
        try:
            self._result = self._work(report or self._report)
        except Exception as failure:  # lost on its thread, it would leave a screen waiting for ever
            self._failure = failure

    def _report(self, share: float) -> None:
        self.progress = share

    @property
    def result(self) -> _Result | None:
        """None until the work is done."""
        if self._failure:
            raise self._failure
        return self._result
