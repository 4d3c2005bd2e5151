"""Finds the outside programs that some tests drive."""

import os
import shutil

import pytest


def program(name):
    """Its path. A missing program skips the test, except in CI, where it fails it."""
    path = shutil.which(name, path=os.environ.get("PATH", "") + os.pathsep + "/usr/sbin")
    if path is None:
        if os.environ.get("CI"):
            pytest.fail(f"{name} is not installed")
        pytest.skip(f"{name} is not installed")
    return path
