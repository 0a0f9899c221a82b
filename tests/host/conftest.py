import secrets
from random import Random

import pytest

from shutthebox.host.requests import chores, playing
from tests.phones import Phone


@pytest.fixture
def ada():
    return Phone()


@pytest.fixture
def bo(ada):
    return ada.another()


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """The host's dice and ids are the same in every run."""
    rng = Random(0)
    for module in (chores, playing):
        monkeypatch.setattr(module, "UNFORESEEABLE", rng)
    monkeypatch.setattr(secrets, "token_bytes", rng.randbytes)
