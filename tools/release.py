"""`python -m tools.release` builds dist/, with the engine byte-compiled by pyodide-build.

pyodide-build writes bytecode with the Python that runs it, so that must be Pyodide's own version:
`python3.14` on PATH, or one that micromamba fetches into .cache.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from tools.assets import CACHE, ROOT
from tools.assets.engine import COMPILER_VARIABLE

PYTHON_VERSION = "3.14"
PYODIDE_BUILD = "pyodide-build==0.39.2"


def main() -> None:
    environment = os.environ | {COMPILER_VARIABLE: str(install_pyodide_build())}
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel"], cwd=ROOT, env=environment, check=True
    )


def install_pyodide_build() -> Path:
    folder = CACHE / PYODIDE_BUILD.replace("==", "-")
    cli = folder / "bin" / "pyodide"
    if not cli.exists():
        subprocess.run([_find_python(), "-m", "venv", "--clear", folder], check=True)
        subprocess.run([folder / "bin" / "pip", "install", "--quiet", PYODIDE_BUILD], check=True)
    return cli


def _find_python() -> Path:
    if installed := shutil.which(f"python{PYTHON_VERSION}"):
        return Path(installed)
    folder = CACHE / f"python-{PYTHON_VERSION}"
    if not (folder / "bin" / "python").exists():
        if not shutil.which("micromamba"):
            sys.exit(f"a release needs python{PYTHON_VERSION}, or micromamba to fetch it, on PATH")
        create = ["micromamba", "create", "--yes", "--quiet", f"--prefix={folder}"]
        subprocess.run([*create, "--channel=conda-forge", f"python={PYTHON_VERSION}"], check=True)
    return folder / "bin" / "python"


if __name__ == "__main__":
    main()
