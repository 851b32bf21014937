"""Python's own settings, for every process. They count most while modules are being imported."""

import atexit
import gc
import os

# Python's 700 has it walk the same modules and minds over and over.
ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000


def tune() -> None:
    # numpy would start a busy thread for each core, and nothing here multiplies matrices.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(ALLOCATIONS_BETWEEN_COLLECTIONS)
    # Or Python would take every module apart, object by object, on its way out.
    atexit.register(gc.freeze)
