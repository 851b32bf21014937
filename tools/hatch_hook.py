"""Puts the built assets in the wheel."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildAssets(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # In a checkout, `make setup` builds them, and again whenever their sources change.
        if version == "editable":
            return
        if not (Path(self.root) / "node_modules").is_dir():
            subprocess.run(["npm", "ci", "--ignore-scripts"], cwd=self.root, check=True)
        subprocess.run([sys.executable, "-m", "tools.assets"], cwd=self.root, check=True)
