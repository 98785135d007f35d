"""How a run came out."""

from dataclasses import dataclass, field
from pathlib import Path

from glossary.findings import Report
from translate.engine.events import Progress
from translate.pipeline.reporting import check_store
from translate.pipeline.runner import Recorder


@dataclass(frozen=True, kw_only=True)
class Result:
    book: Path
    outputs: tuple[Path, ...]
    progress: Progress
    failed: dict[str, str] = field(default_factory=dict)
    """Why each failed unit failed, by key."""
    flawed: dict[str, str] = field(default_factory=dict)
    """The units that were accepted with a flaw, such as lost markup, worst first."""
    report: Report
    listed: int = 0
    """How many units of the whole book a person should read."""


@dataclass(frozen=True)
class Revised:
    """How a `fix` or a `redo` came out."""

    result: Result | None
    """None if no unit had to be asked for."""
    replaced: int
    edited: list[str]
    """The units that were left alone because a person had edited them."""
    swapped: int = 0
    """How many units had a name changed in code, for nothing."""
    outputs: tuple[Path, ...] = ()


def conclude(recorder: Recorder, outputs: tuple[Path, ...]) -> Result:
    store = recorder.book.store
    listed = store.units.listed()
    return Result(
        book=recorder.book.document.path,
        outputs=outputs,
        progress=recorder.progress(),
        failed=recorder.failed,
        flawed={unit.key: unit.flaw for unit in listed if unit.key in recorder.done},
        report=check_store(store),
        listed=len(listed),
    )
