"""Runs in Pyodide: compiles every source file under /stage, as `python -OO` would."""

import py_compile
from pathlib import Path

for source in sorted(Path("/stage").rglob("*.py")):
    py_compile.compile(
        str(source),
        cfile=f"{source}c",
        dfile=str(source.relative_to("/stage")),
        doraise=True,
        optimize=2,
        # The default stamps the file with its source's time.
        invalidation_mode=py_compile.PycInvalidationMode.CHECKED_HASH,
    )
