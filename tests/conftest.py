import functools
import gc
import json
import os
import shutil
from contextlib import nullcontext
from random import Random
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from driver import Starter
from ti99roll.cli import main
from ti99roll.dice.coach import advice, champion, solver, survey
from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.variants import GAMES
from ti99roll.dice.session import dealer
from ti99roll.system.folders import Folders

pytest_plugins = ["pytester"]

MOST_ADVICE_KEPT = 5000

pytest.register_assert_rewrite("house_rules")

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill the cores
# Or glibc would give each large array's memory back to the system, and ask for it again.
os.environ["MALLOC_MMAP_THRESHOLD_"], os.environ["MALLOC_TOP_PAD_"] = str(2**25), str(2**27)
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"
gc.set_threshold(50_000)  # or much time would go on looking for garbage

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    return (os.cpu_count() or 1) + 1  # for one is often waiting, on a real window or a table


def pytest_collection_finish():
    gc.freeze()  # or the collector would go through the thousands of tests again and again


@pytest.fixture(scope="session")
def cache(tmp_path_factory, worker_id):
    """The folder of the coach's tables, which all the workers share."""
    folder = tmp_path_factory.getbasetemp()
    return (folder if worker_id == "master" else folder.parent) / "cache"


@pytest.fixture(scope="session", autouse=True)
def tables_made_once(cache):
    """A worker waits for a table that another is making, and keeps the coach's in memory."""

    def lock(name):
        return FileLock(cache.with_name(f"{name}.lock"))

    @functools.cache
    def kept_table(model):
        with lock(f"{model.rules.id}.table"):
            return solver.solved_table(model, cache, lambda share: None)

    def solved_table(model, folder, progress):
        if folder == cache:
            return kept_table(model)
        return solver.solved_table(model, folder, progress)

    def surveyed(coach, folder, progress):
        with lock(f"{coach.model.rules.id}.outlooks") if folder == cache else nullcontext():
            return survey.survey(coach, folder, progress)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(advice, "solved_table", solved_table)
        patch.setattr(champion, "survey", surveyed)
        yield


@pytest.fixture(scope="session", autouse=True)
def advised_once():
    """Hundreds of tests play the same few games, so a coach tells what any before it has found."""
    advise, found = Coach.advise, {}

    def advised(coach, cards, *question):
        key = (coach.model, *map(coach.model.encode, cards), *question)
        if key not in found:
            if len(found) > MOST_ADVICE_KEPT:
                found.clear()
            found[key] = advise(coach, cards, *question)
        return found[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Coach, "advise", advised)
        yield


@pytest.fixture(scope="session", autouse=True)
def compiled_once(cache):
    """Where Python is told to leave no bytecode, every program that a test starts compiles it all.

    They keep it among the temporary files instead.
    """
    with pytest.MonkeyPatch.context() as patch:
        if os.environ.get("PYTHONDONTWRITEBYTECODE"):
            patch.delenv("PYTHONDONTWRITEBYTECODE")
            patch.setenv("PYTHONPYCACHEPREFIX", str(cache.with_name("bytecode")))
        yield


@pytest.fixture(scope="session")
def coach(cache):
    return lambda game: Coach(GAMES[game], cache, lambda share: None)


@pytest.fixture(autouse=True)
def seeded_dealer(monkeypatch):
    """Games that are given no number differ from each other, but are the same in every run."""
    monkeypatch.setattr(dealer, "os", SimpleNamespace(urandom=Random(0).randbytes))


@pytest.fixture(autouse=True)
def usual_folder(tmp_path, cache, monkeypatch):
    """Stands in for the platform's folders, so that no test touches a person's own."""
    usual, inside = tmp_path / "usual", Folders.inside
    monkeypatch.setattr(
        Folders, "inside", lambda folder: inside(folder or usual)._replace(cache=cache)
    )
    return usual


@pytest.fixture
def data(tmp_path):
    folder = tmp_path / "data"
    folder.mkdir()
    return folder


@pytest.fixture
def solved(data, cache, coach):
    """Puts Roll Five's table in the `data` folder, so that another program need not solve it."""
    coach("roll-five")
    (data / "cache").mkdir()
    shutil.copy(cache / "roll-five.table", data / "cache")


@pytest.fixture
def start(data, cache):
    """Starts a machine from options. All in one test share the `data` folder."""
    with Starter(data, cache) as starter:
        yield starter


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def cli(capsys):
    def run(*words):
        capsys.readouterr()
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def totals(cli, data):
    """Reads the totals in the records of the `data` folder."""
    return lambda: [row["total"] for row in cli("records", "--json", "--data-dir", data).json]
