"""Compiles contracts/*.sol with npm's solc, to one file of ABI and bytecode for each."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from tools.assets import BUILT, NODE_MODULES, ROOT

SETTINGS = {
    # The oldest that OpenZeppelin compiles for, so the contracts run on the most chains.
    "evmVersion": "cancun",
    "optimizer": {"enabled": True, "runs": 1000},
    "outputSelection": {"*": {"*": ["abi", "evm.bytecode.object"]}},
}

# solcjs's own command line mixes notices into its JSON, so this asks the library.
COMPILE = """
const fs = require("node:fs");
const read = (path) => ({ contents: fs.readFileSync(path, "utf8") });
process.stdout.write(require("./solc").compile(fs.readFileSync(0, "utf8"), { import: read }));
"""


def build() -> None:
    folder = BUILT / "contracts"
    folder.mkdir(parents=True, exist_ok=True)
    for name, artifact in compile_folder(ROOT / "contracts").items():
        (folder / f"{name}.json").write_text(json.dumps(artifact))


def compile_folder(folder: Path) -> dict[str, dict[str, Any]]:
    """Each contract that can be deployed, by name. A warning is as fatal as an error."""
    sources = {
        path.relative_to(folder).as_posix(): {"content": path.read_text()}
        for path in folder.rglob("*.sol")
    }
    solc = subprocess.run(
        ["node", "--input-type=commonjs", "--eval", COMPILE],
        input=json.dumps({"language": "Solidity", "sources": sources, "settings": SETTINGS}),
        cwd=NODE_MODULES,
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    )
    output = json.loads(solc.stdout)
    complaints = [
        complaint["formattedMessage"]
        for complaint in output.get("errors", [])
        if complaint["severity"] == "error"
        or complaint.get("sourceLocation", {}).get("file") in sources
    ]
    if complaints:
        sys.exit("".join(complaints))
    return {
        name: {"abi": contract["abi"], "bytecode": bytecode}
        for source in sources
        for name, contract in output["contracts"][source].items()
        if (bytecode := contract["evm"]["bytecode"]["object"])
    }
