import shutil

import pytest

from tests.app.hosting import built_parts
from tests.web.conftest import at_table, browser, phone, site, store  # noqa: F401
from tools.app import runtime
from tools.app.site import write


@pytest.fixture(scope="session")
def next_release(tmp_path_factory):
    """The same runtime, under a page with another motto."""
    folder = tmp_path_factory.mktemp("next")
    source = shutil.copytree(runtime.ROOT / "src/shutthebox", folder / "source")
    home = source / "web/js/screens/home/home.js"
    home.write_text(home.read_text().replace("Roll the dice.", "New and improved."))
    write(folder / "site", source, built_parts())
    return folder / "site"
