import pytest

from tests.serving import Device, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def ada(server):
    return Device(server)


@pytest.fixture
def bo(server):
    return Device(server)
