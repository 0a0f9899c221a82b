import os

import pytest
from hypothesis import settings

from shutthebox.text import catalogue
from tests.text.stars import LANGUAGE, starred
from tools.catalogue import as_mo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def another_language(tmp_path, monkeypatch):
    """Compiles a catalogue, which this process then offers in place of the real ones."""

    def offer(sentences, name):
        (tmp_path / f"{name}.mo").write_bytes(as_mo(sentences))
        monkeypatch.setattr(catalogue, "FOLDER", tmp_path)
        return catalogue.catalogue_for(name.replace("_", "-"))

    return offer


@pytest.fixture
def stars(another_language):
    return another_language(starred(), LANGUAGE)


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since a test with a browser is often waiting."""
    return min((os.cpu_count() or 1) + 1, 8)
