"""Spreads jobs over the cores. A job that crashes does not stop the others."""

import os
import signal
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from scorecam.core.results import ScorecamError
from scorecam.core.words import say

Job = TypeVar("Job")
Done = TypeVar("Done")
Progress = Callable[[Iterator[Any], int, str], Iterator[Any]]
"""Wraps an iterator of known length, and may show a progress bar with a caption."""

ALL_CORES = -1

_FEWEST_WORTH_WORKERS = 6
"""Starting the workers takes as long as reading about this many photos."""


@dataclass(frozen=True)
class Pool:
    cores: int = 1
    progress: Progress = lambda steps, *_: steps

    def run(
        self,
        work: Callable[[Job], Done],
        failed: Callable[[Job, str], Done],
        jobs: Sequence[Job],
        caption: str,
    ) -> list[Done]:
        """Each job's result, in order. For a job that crashes, it is `failed(job, cause)`."""
        done = dict(self.progress(_finishing(work, failed, jobs, self.cores), len(jobs), caption))
        return [done[n] for n in range(len(jobs))]


def _finishing(
    work: Callable[[Job], Done], failed: Callable[[Job, str], Done], jobs: Sequence[Job], cores: int
) -> Iterator[tuple[int, Done]]:
    """Each job's index and result, as they finish."""
    if len(jobs) < _FEWEST_WORTH_WORKERS or _is_one(cores):
        yield from (_guarded(work, failed, n, job) for n, job in enumerate(jobs))
        return
    from joblib import Parallel, delayed
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    left, suspects = dict(enumerate(jobs)), 0
    while left:
        # After a worker has died, the jobs that were under way are tried one at a time.
        tried = list(left.items())[: 1 if suspects else None]
        calls = (delayed(_in_a_worker)(work, failed, n, job, Path.cwd()) for n, job in tried)
        try:
            for n, done in Parallel(cores, return_as="generator_unordered", batch_size=1)(calls):
                del left[n]
                yield n, done
        except TerminatedWorkerError:
            if suspects:
                n, _ = tried[0]
                yield n, failed(left.pop(n), say("the process that read it died"))
            else:
                suspects = 4 * abs(cores) + 5
        suspects = max(suspects - 1, 0)


def _is_one(cores: int) -> bool:
    """With one core, joblib would run `_in_a_worker` in the caller's thread, which must not be."""
    if cores == 1:  # also in a browser, which has no joblib
        return True
    from joblib import effective_n_jobs

    return bool(effective_n_jobs(cores) == 1)


def _in_a_worker(
    work: Callable[[Job], Done],
    failed: Callable[[Job, str], Done],
    index: int,
    job: Job,
    folder: Path,
) -> tuple[int, Done]:
    from scorecam.vision import imaging

    os.chdir(folder)  # joblib reuses workers, which may have started in another
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the main process's to answer
    warnings.filterwarnings("ignore", module="PIL")
    imaging.use_one_thread()
    return _guarded(work, failed, index, job)


def _guarded(
    work: Callable[[Job], Done], failed: Callable[[Job, str], Done], index: int, job: Job
) -> tuple[int, Done]:
    try:
        return index, work(job)
    except ScorecamError:  # such as a full disk, which is not this job's fault
        raise
    except Exception as error:
        return index, failed(job, repr(error))
