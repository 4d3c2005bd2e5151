"""The code of docs/guides/positions.md runs against a server and prints what it says."""

import re
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs/guides/positions.md").read_text(encoding="utf-8")


def test_the_guide_prints_what_its_comments_show(server, capsys):
    code = "\n".join(re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL))
    exec(code.replace("127.0.0.1:50051", server.target), {})
    shown = re.findall(r"^print\(.*  # (.*)$", code, re.MULTILINE)
    assert shown
    assert capsys.readouterr().out.splitlines() == shown
