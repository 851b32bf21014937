"""Builds the browser's sound engine, and the page that every token carries.

The engine is one script: Pyodide, numpy and `bardo_synth`, trimmed to the modules that playing
imports, byte-compiled, and packed with xz. It is small whether or not a server compresses it.
The same inputs give the same bytes, so every token of a release shares one CID.
"""

import base64
import gzip
import hashlib
import json
import lzma
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import brotli

from tools.assets import BUILT, CACHE, NODE_MODULES, ROOT, engine_page
from tools.assets.engine_page import PLAYER, bundle, publish

PYODIDE = NODE_MODULES / "pyodide"
LIBRARY = "lib/python3.14"

NUMPY_VERSION = "2.6.0rc1"
NUMPY_PLATFORM = "pyemscripten_2026_0_wasm32"
NUMPY_SHA256 = "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"

# Pyodide and numpy import these at start, for sockets, processes, files, docstrings and LAPACK
# (whose results differ between machines). Hollowing them saves a tenth of the download.
HOLLOW = """
    bz2 compression/zstd/__init__ concurrent/futures/_base lzma pickle selectors socket ssl
    subprocess tempfile zipfile/__init__
    asyncio/base_events asyncio/base_subprocess asyncio/locks asyncio/log asyncio/queues
    asyncio/selector_events asyncio/streams asyncio/subprocess asyncio/taskgroups
    site-packages/numpy/_core/_add_newdocs site-packages/numpy/_core/_add_newdocs_scalars
    site-packages/numpy/lib/_format_impl site-packages/numpy/lib/_histograms_impl
    site-packages/numpy/lib/_nanfunctions_impl site-packages/numpy/lib/_npyio_impl
    site-packages/numpy/lib/_polynomial_impl site-packages/numpy/lib/_utils_impl
    site-packages/numpy/linalg/__init__ site-packages/numpy/matrixlib/__init__
    site-packages/numpy/matrixlib/defmatrix
"""

# Names pyodide-build's command. tools/release.py sets it for the wheel's build hook.
COMPILER_VARIABLE = "BARDO_PYODIDE_CLI"


def build(into: Path = BUILT) -> None:
    worker = _worker(pack(_runtime() | _library()))
    publish(into / "engine", {"worker.js": worker} | _licences())
    # All that is left to win back is base 85's slack, which the quickest settings do.
    compressed = {
        "worker.js.br": brotli.compress(worker, quality=4),
        "worker.js.gz": gzip.compress(worker, mtime=0),
    }
    publish(into / "compressed", compressed)
    engine_page.build(into)


def pack(files: dict[str, bytes]) -> bytes:
    """The form that wasm/player/boot.js reads: a line of names and sizes, then the contents."""
    names = sorted(files)
    index = json.dumps({name: len(files[name]) for name in names}).encode()
    content = b"".join([index, b"\n", *(files[name] for name in names)])
    # A dictionary any larger than the content would only cost the listener memory.
    tuning = {"preset": 9 | lzma.PRESET_EXTREME, "dict_size": 1 << 24, "pb": 0}
    return lzma.compress(
        content, check=lzma.CHECK_CRC32, filters=[{"id": lzma.FILTER_LZMA2, **tuning}]
    )


def _worker(packed: bytes) -> bytes:
    code = bundle(
        PLAYER / "worker.js", "--global-name=engine", "--external:node:*", "--external:ws"
    )
    before, between, after = (
        (PLAYER / "shell.js").read_bytes().replace(b'"@bundle";', b"@pack").split(b"@pack")
    )
    # Denser than base64, and still safe between quotes. xz output is always whole words.
    text = base64.b85encode(packed)
    return b"".join([before, code, b"engine.serve(pack);", between, text, after])


def _runtime() -> dict[str, bytes]:
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    return {
        "pyodide.asm.mjs": (PYODIDE / "pyodide.asm.mjs").read_bytes(),
        "pyodide.asm.wasm": (PYODIDE / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
    }


def _library() -> dict[str, bytes]:
    """The modules that the engine needs, compiled, by their paths in the worker's file system."""
    with tempfile.TemporaryDirectory() as folder:
        stage = Path(folder)
        _stage_sources(stage)
        imported = json.loads(_run_in_pyodide("survey.py", stage, "--as-library"))
        used = {stage / Path(file).relative_to(f"/{LIBRARY}") for file in imported}
        used.update((stage / "site-packages" / "bardo_synth").rglob("*.py"))
        for path in _files_under(stage):
            if path not in used:
                path.unlink()
        _compile(stage)
        return {
            f"{LIBRARY}/{path.relative_to(stage).as_posix()}": path.read_bytes()
            for path in _files_under(stage)
        }


def _stage_sources(stage: Path) -> None:
    site = stage / "site-packages"
    shutil.unpack_archive(PYODIDE / "python_stdlib.zip", stage)
    shutil.unpack_archive(_numpy_wheel(), site, "zip")
    for module in HOLLOW.split():
        shutil.copy(PLAYER / "build" / "hollow.py", stage / f"{module}.py")
    caches = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "wasm" / "bardo_synth", site / "bardo_synth", ignore=caches)
    shutil.copy(PLAYER / "bardo_bridge.py", site)


def _compile(stage: Path) -> None:
    """Replaces each source file with its bytecode."""
    if cli := os.environ.get(COMPILER_VARIABLE):
        with tempfile.TemporaryDirectory() as folder:
            archive = shutil.make_archive(f"{folder}/library", "zip", stage)
            # The same settings as wasm/player/build/compile.py runs under.
            settings = {"PYTHONOPTIMIZE": "2", "PYTHONNODEBUGRANGES": "1", "PYTHONHASHSEED": "0"}
            # Any date makes bytecode carry a hash and no time. A zip's dates begin in 1980.
            environment = os.environ | settings | {"SOURCE_DATE_EPOCH": "315532800"}
            subprocess.run([cli, "py-compile", "--silent", archive], env=environment, check=True)
            shutil.unpack_archive(archive, stage)
    else:
        # The interpreter that will run the bytecode writes it, so Python 3.14 is not needed.
        _run_in_pyodide("compile.py", stage)
    for source in list(stage.rglob("*.py")):
        source.unlink()


def _numpy_wheel() -> Path:
    wheel = CACHE / f"numpy-{NUMPY_VERSION}-cp314-cp314-{NUMPY_PLATFORM}.whl"
    if not wheel.exists():
        target = [f"--platform={NUMPY_PLATFORM}", "--python-version=3.14", "--implementation=cp"]
        download = ["download", "--quiet", "--no-deps", "--only-binary=:all:", f"--dest={CACHE}"]
        pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
        subprocess.run([*pip, *download, *target, f"numpy=={NUMPY_VERSION}"], check=True)
    if hashlib.sha256(wheel.read_bytes()).hexdigest() != NUMPY_SHA256:
        sys.exit(f"{wheel} is not the wheel that the engine pins; delete it and build again")
    return wheel


def _licences() -> dict[str, bytes]:
    with zipfile.ZipFile(_numpy_wheel()) as wheel:
        names = sorted(name for name in wheel.namelist() if ".dist-info/licenses/" in name)
        numpy = b"\n\n".join(name.encode() + b"\n\n" + wheel.read(name) for name in names)
    kept = {f"licences/{path.name}": path.read_bytes() for path in (PLAYER / "licences").iterdir()}
    return kept | {"licences/numpy.txt": numpy}


def _run_in_pyodide(script: str, stage: Path, *options: str) -> bytes:
    command = ["node", PLAYER / "build" / "run.mjs", PLAYER / "build" / script, stage, *options]
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE).stdout


def _files_under(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]
