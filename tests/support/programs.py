"""Finds the outside programs that some tests drive."""

import os
import re
import shutil
from collections import Counter

import pytest

_DEBIAN_PACKAGES = {
    "initdb": "postgresql",
    "kubectl": "kubernetes-client",
    "nginx": "nginx-light",
    "node": "nodejs npm",
    "prlimit": "util-linux",
    "promtool": "prometheus",
}
"""Where a package is not named after its program."""


def program(name):
    """Its path. A missing program skips the test, except in CI, where it fails it."""
    path = shutil.which(name, path=os.environ.get("PATH", "") + os.pathsep + "/usr/sbin")
    if path is None:
        if os.environ.get("CI"):
            pytest.fail(f"{name} is not installed")
        pytest.skip(f"{name} is not installed")
    return path


def about_skips(reasons):
    """The last lines of a run, given why each skipped test was skipped."""
    missing = {name for one in reasons for name in re.findall(r"^(\S+) is not installed$", one)}
    others = Counter(one for one in reasons if not one.endswith(" is not installed"))
    lines = [f"Tests skipped: {len(reasons)}."]
    if missing:
        packages = " ".join(sorted({_DEBIAN_PACKAGES.get(name, name) for name in missing}))
        lines.append(f"  {len(reasons) - others.total()}: on Debian, run `apt install {packages}`")
    return lines + [f"  {count}: {reason}" for reason, count in others.most_common()]
