"""A copy edit changes what a Golem says, and not its digest."""

import ast
import json
import shutil
import subprocess
import sys
from pathlib import Path

from apps.golems.mind.protocol.gauges import GAUGES

ROOT = Path(__file__).resolve().parents[3]
EXPRESSIONS = {gauge.expression for gauge in GAUGES}

LIVES = """
import json
from apps.golems.mind import letters
from tests.golems.mind.lives import *

parent = Story(real(SPRING, 9), "[strategy]\\nshadow_trades = 1").wait(4 * DAY)
parent.send(letters.Press(), letters.Steer(choice="bold"), letters.Feed(amount=10**6))
parent.send(*(letters.Minted(key=mint.key, token_id=n) for n, mint in enumerate(parent.mints, 1)))
parent.wait(DAY).send(letters.Voiced(voice="a-model"), letters.Retire())
heir = Story(real(SPRING, 1), generation=1, inheritance=parent.testament.inheritance).live()
print(json.dumps([parent.testament.last_words, parent.state.digest, heir.state.digest]))
"""


class CopyEditor(ast.NodeTransformer):
    """Rewords every string that has a space in it, unless it is in the rule language."""

    def visit_FunctionDef(self, node):
        return node if node.name == "cue" else self.generic_visit(node)

    def visit_Constant(self, node):
        if isinstance(node.value, str) and node.value not in EXPRESSIONS:
            node.value = node.value.replace(" ", " um ")
        return node


def lived_in(root):
    return json.loads(subprocess.check_output([sys.executable, "-c", LIVES], cwd=root))


def test_rewording_every_sentence_changes_no_digest(tmp_path):
    for package in ("apps", "tests"):
        shutil.copytree(ROOT / package, tmp_path / package)
    for module in (tmp_path / "apps/golems/mind").rglob("*.py"):
        if module.name != "digest.py" and "language" not in module.parts:
            module.write_text(ast.unparse(CopyEditor().visit(ast.parse(module.read_text()))))

    (words, *digests), (other_words, *other_digests) = lived_in(ROOT), lived_in(tmp_path)

    assert " um " in other_words
    assert " um " not in words
    assert digests == other_digests
