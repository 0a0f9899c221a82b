"""What a container, and a hosting platform, expect of the server."""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from shutthebox.server import limits
from shutthebox.server.datafile import FILE_NAME
from tests.serving import Device, free_port, serving

ROOT = Path(__file__).parents[2]


def test_health_is_answered_under_any_name_while_the_database_can_be_read(tmp_path):
    with serving(tmp_path) as server:
        url = f"{server.address}/health"
        answer = httpx.get(url, headers={"Host": "10.1.2.3:10000"}, trust_env=False)
        assert (answer.status_code, "set-cookie" in answer.headers) == (200, False)
        (tmp_path / FILE_NAME).rename(tmp_path / "elsewhere")
        assert httpx.get(url, trust_env=False).status_code == 503


@pytest.mark.parametrize("command", [[], ["serve"], ["serve", "--no-share", "--port"]], ids=len)
def test_options_come_from_variables_unless_there_is_a_flag_and_sigterm_is_a_clean_stop(
    tmp_path, command
):
    port, flagged = free_port(), "--port" in command
    variables = {
        "PORT": "1" if flagged else str(port),
        "SHUTTHEBOX_DATA": str(tmp_path),
        "SHUTTHEBOX_SHARE": str(flagged),
        "SHUTTHEBOX_URL": "https://box.test",
        "BROWSER": "true",
    }
    with subprocess.Popen(
        [sys.executable, "-m", "shutthebox", *command, *[str(port)] * flagged],
        env=os.environ | variables,
        stdout=subprocess.PIPE,
    ) as process:
        try:
            process.address = process.stdout.readline().split()[-1].decode()
            assert process.address == f"http://127.0.0.1:{port}"
            assert Device(process).ask("site") == "https://box.test"
            assert Device(process, headers={"Host": "10.1.2.3"}).page("site").status_code == 403
            Device(process).make("Ada")
        finally:
            process.send_signal(signal.SIGTERM)
    assert process.returncode == 0
    assert {each.name for each in tmp_path.iterdir()} == {FILE_NAME, "server.lock"}


def test_behind_the_blueprints_proxy_each_visitor_is_counted_and_none_can_forge_it(
    tmp_path, monkeypatch
):
    blueprint = (ROOT / "render.yaml").read_text()
    [header] = re.findall(r"SHUTTHEBOX_ADDRESS_HEADER\s+value: (\S+)", blueprint)
    with serving(tmp_path, url="https://box.test", address_header=header) as server:
        server.rates.tables = limits.Rate(limits.TOO_MANY_REQUESTS, burst=1, per_second=1e-6)

        def makes(given, claimed):
            device = Device(server, headers={header: given, "X-Forwarded-For": claimed})
            return device.page("make", players=[{"name": "Ada"}]).status_code == 200

        assert makes("203.0.113.1", "198.51.100.1")
        assert makes("203.0.113.2", "198.51.100.1")
        assert not makes("203.0.113.1", "198.51.100.2")
        assert not makes("198.51.100.3, 203.0.113.1", "198.51.100.3")
        monkeypatch.setattr("shutthebox.server.guard.may_be_a_proxy", lambda _: False)
        assert [makes(f"203.0.113.{n}", "") for n in (3, 4)] == [True, False]
    addresses = ["127.0.0.1", "10.2.0.9", "172.17.0.1", "1.1.1.1", "2606:4700::1", "nonsense"]
    assert list(map(limits.may_be_a_proxy, addresses)) == [True] * 3 + [False] * 3


def test_the_pages_files_are_compressed_and_not_sent_twice(ada):
    first = ada.http.get("/static/js/main.js")
    assert (first.headers["content-encoding"], first.text[:3]) == ("gzip", "/**")
    assert first.headers["content-type"].startswith("text/javascript")
    again = ada.http.get("/static/js/main.js", headers={"If-None-Match": first.headers["etag"]})
    assert (again.status_code, again.content) == (304, b"")
    assert ada.http.get("/static/%2e%2e/__init__.py").status_code == 404
