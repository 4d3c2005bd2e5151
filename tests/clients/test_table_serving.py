"""How the table and the API reference are served and shipped."""

import gzip
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from ronda_table import asset
from tests.clients.js.running import API_KEY
from tests.support.browser import chromium, visit
from tests.support.server import Server

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "clients/table/ronda_table/static"


def test_a_checkout_serves_its_own_files():
    assert asset("games/kent.js") == PAGE / "games/kent.js"
    assert asset("ronda.js") == ROOT / "clients/js/ronda.js"


@pytest.mark.parametrize(
    "name", ["", "games", "../__init__.py", "games/../main.js", "package.json", "main.js\0"]
)
def test_nothing_else_is_an_asset(name):
    assert asset(name) is None


@pytest.mark.parametrize(
    ("path", "media_type"),
    [
        ("/", "text/html"),
        ("/assets/ronda.js", "text/javascript"),
        ("/assets/labels/ar.json", "application/json"),
        ("/assets/art/back.svg", "image/svg+xml"),
        ("/docs", "text/html"),
        ("/docs/", "text/html"),
        ("/docs/swagger-ui.css", "text/css"),
    ],
)
def test_pages_carry_a_strict_policy(server, path, media_type):
    status, headers, _ = server.fetch(path)
    assert (status, headers.get_content_type()) == (200, media_type)
    policy = headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'")
    assert not any(loose in policy for loose in ("unsafe", "*", "http"))


def test_an_unchanged_file_is_not_sent_twice(server):
    tag = server.fetch("/assets/table.js")[1]["ETag"]
    assert server.fetch("/assets/table.js", headers={"If-None-Match": tag})[::2] == (304, b"")


@pytest.mark.parametrize(
    "path", ["/assets/table.js", "/docs/swagger-ui.css", "/openapi.json", "/v1/rulesets"]
)
def test_only_a_caller_that_takes_gzip_is_sent_it(server, path):
    _, headers, packed = server.fetch(path, headers={"Accept-Encoding": "br, gzip;q=0.5"})
    assert (headers["Content-Encoding"], headers["Vary"]) == ("gzip", "Accept-Encoding")
    for accepted in ("identity", "br", "gzip;q=0, *"):
        _, headers, plain = server.fetch(path, headers={"Accept-Encoding": accepted})
        assert (headers["Content-Encoding"], plain) == (None, gzip.decompress(packed))


def test_every_example_of_the_reference_works_once_a_state_is_pasted_in(keyed):
    key = {"Authorization": f"Bearer {API_KEY}"}
    examples = {
        path: item["post"]["requestBody"]["content"]["application/json"]["example"]
        for path, item in json.loads(keyed.fetch("/openapi.json")[2])["paths"].items()
        if "post" in item
    }

    def run(path, state=""):
        body = json.dumps(examples[path]).replace("paste the state of an earlier reply", state)
        status, _, reply = keyed.fetch(path, body.encode(), headers=key)
        assert status == 200, reply
        return json.loads(reply)

    state = run("/v1/matches:start")["state"]
    replies = {path: run(path, state) for path in examples}
    assert "cardPlayed" in replies["/v1/matches:applyMove"]["public"]["events"][0]


@pytest.mark.parametrize("path", ["/assets/none.js", "/assets/../__init__.py", "/docs/LICENSE"])
def test_other_files_are_not_found(server, path):
    status, _, body = server.fetch(path)
    assert (status, json.loads(body)["reason"]) == (404, "NOT_FOUND")


def test_without_the_table_the_reference_still_runs_a_call():
    with (
        Server("--no-table", "--workers", "1", "--drain-seconds", "0") as server,
        chromium() as browser,
    ):
        assert [server.fetch(path)[0] for path in ("/", "/assets/main.js")] == [404, 404]
        with visit(browser, server.url + "/docs") as page:
            page.locator(".opblock-summary-path", has_text="matches:start").click()
            page.get_by_role("button", name="Execute").click()
            reply = page.locator(".live-responses-table tbody")
            expect(reply.locator(".response-col_status")).to_have_text("200", timeout=30_000)
            expect(reply).to_contain_text("seedCommitment")


def test_a_wheel_built_from_the_sdist_holds_the_whole_page(tmp_path):
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    package = tmp_path / "site/ronda_table"
    assert [path.name for path in (package / "js").iterdir()] == ["ronda.js"]

    names = ["ronda.js", *(path.relative_to(PAGE).as_posix() for path in PAGE.rglob("*.*"))]
    script = "import sys, ronda_table; print(*map(ronda_table.asset, sys.argv[1:]), sep='\\n')"
    found = subprocess.check_output(
        [sys.executable, "-S", "-c", script, *names], cwd=package.parent, text=True
    ).splitlines()
    for name, path in zip(names, map(Path, found), strict=True):
        assert path.is_relative_to(package)
        assert path.read_bytes() == asset(name).read_bytes()
