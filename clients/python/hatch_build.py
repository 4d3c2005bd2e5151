"""Adds the contract's generated code to a build of the client."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AddContract(BuildHookInterface):  # type: ignore[type-arg]  # Their number varies.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An sdist has its own copy, and nothing above it belongs to the project.
        if not Path(self.root, "ronda").exists():
            build_data["force_include"]["../../proto/ronda"] = "ronda"
