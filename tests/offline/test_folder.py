"""What the build holds, and its referee in Node."""

import re
from pathlib import Path
from zipfile import ZipFile

from tests.clients.js.running import ROOT, blocks, node
from tests.support.browser import assert_translated

PAGE = ROOT / "clients/offline/page/offline"


def test_the_referee_behaves_as_fetch(folder):
    done = node("--test-reporter=tap", Path(__file__).with_name("node.test.mjs"), FOLDER=folder)
    assert re.search(r"^# pass 4\n# fail 0", done.stdout, re.MULTILINE), done.stdout + done.stderr


def test_the_guides_program_for_node(folder, tmp_path):
    (tmp_path / "offline").symlink_to(folder)
    (tmp_path / "play.mjs").write_text(blocks(ROOT / "docs/guides/offline.md", "js")[-1])
    done = node("play.mjs", cwd=tmp_path)
    assert "place: 1" in done.stdout, done.stdout + done.stderr


def test_every_package_comes_with_its_licence(folder):
    licences = folder / "referee/licences"
    index = (licences / "README.txt").read_text()
    with ZipFile(folder / "referee/ronda.zip") as archive:
        tops = {
            re.split(r"[/.]", name.removeprefix("google/"))[0] for name in archive.namelist()
        } - {"__init__"}
    for name in {top for top in tops if not top.startswith("ronda")} | {"Pyodide", "Python"}:
        text = re.search(rf"^{name}\b.* See (\S+)\.$", index, re.MULTILINE)[1]
        assert len((licences / text).read_text()) > 500


def test_the_labels_are_translated():
    assert_translated(PAGE.glob("*.js"), PAGE.glob("*.json"))
