"""`python -m tools.assets [NAME...]` builds the named assets, or all of them."""

import sys
from importlib import import_module

ASSETS = ("vendor", "styles", "scripts", "contracts", "engine")

for name in sys.argv[1:] or ASSETS:
    if name not in ASSETS:
        sys.exit(f"no asset is called {name}; there are {', '.join(ASSETS)}")
    print(f"Building {name}", file=sys.stderr)
    import_module(f"tools.assets.{name}").build()
