"""Finding the anvil program."""

from pathlib import Path

from apps.chain import npm

# One version, because replaying the journal must give the same blocks.
VERSION = "1.7.1"
PACKAGE = npm.Package("@foundry-rs/anvil", VERSION, "set BARDO_RPC_URL to a node of your own")


def program() -> Path:
    # npm installs only this platform's package. The program itself, unlike the Node wrapper
    # beside it, costs no memory and leaves no child behind when it is killed.
    return npm.find(PACKAGE, "@foundry-rs/anvil-*/bin/anvil*")
