"""`python -m tests.bench [NAME...]` runs the named benchmarks, or all, each in a fresh process."""

import subprocess
import sys
from pathlib import Path

known = sorted(
    path.stem
    for path in Path(__file__).parent.glob("[a-z]*.py")
    if "\ndef main(" in path.read_text()
)
names = sys.argv[1:] or known
if unknown := set(names) - set(known):
    sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(known)}")
missed = []
for name in names:
    print(f"\n{name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.bench.{name}"]).returncode:
        missed.append(name)
sys.exit(f"\nMissed: {', '.join(missed)}" if missed else 0)
