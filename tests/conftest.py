import json
import os
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, Phase, settings

import pureregress as pr
from pureregress.cli import run

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    phases=[Phase.explicit, Phase.generate],
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("search", deadline=None, max_examples=1500, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


@pytest.fixture
def five():
    """Advertising and sales, the five points that are worked by hand."""
    return pr.fit(x=[1, 2, 3, 4, 5], y=[1, 1, 2, 2, 4])


@pytest.fixture(scope="session")
def lecture_data():
    folder = os.environ.get("PUREREGRESS_LECTURE_DATA")
    if not folder or not Path(folder).is_dir():
        pytest.skip("the lectures' data may not be shipped; set PUREREGRESS_LECTURE_DATA to a folder that has them")
    return Path(folder)


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status in (0, 1), self.err
        return json.loads(self.out, parse_constant=lambda word: pytest.fail(f"{word} is not strict JSON"))


@pytest.fixture
def cli(capsys):
    """Run a command line in this process."""

    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return call


@pytest.fixture
def file(tmp_path):
    """Write a file, and return its path."""

    def write(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
