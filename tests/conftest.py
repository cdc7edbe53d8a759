import gc
import json
import os
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from driver import Starter
from ti99roll.cli import main
from ti99roll.dice.coach.advice import Coach
from ti99roll.dice.rules.variants import GAMES
from ti99roll.system.folders import Folders

pytest_plugins = ["pytester"]

pytest.register_assert_rewrite("house_rules")

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # the workers already fill the cores
os.environ["SDL_VIDEODRIVER"] = os.environ["SDL_AUDIODRIVER"] = "dummy"

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    gc.freeze()  # or the collector would go through the thousands of tests again and again


@pytest.fixture(scope="session")
def cache(tmp_path_factory, worker_id):
    """Each table is solved about once in a run of the tests, whose workers share it."""
    folder = tmp_path_factory.getbasetemp()
    return (folder if worker_id == "master" else folder.parent) / "cache"


@pytest.fixture(scope="session")
def coach(cache):
    return lambda game: Coach(GAMES[game], cache, lambda share: None)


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
