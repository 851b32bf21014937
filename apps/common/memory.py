import ctypes
import sys


def release_freed_memory() -> None:
    """glibc keeps what big arrays have freed, in every process, until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
