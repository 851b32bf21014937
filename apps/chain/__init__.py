import sys
from importlib import import_module

# py_ecc, which web3 brings in, lifts the recursion limit to 100,000 when it is first imported.
# Deeply nested JSON would then overflow the C stack and kill the process, instead of raising.
_limit = sys.getrecursionlimit()
import_module("py_ecc")
sys.setrecursionlimit(_limit)
