from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import OperationalError

from apps.common.commands import BardoCommand, add_json_flag, whole_number
from apps.common.errors import Refusal
from apps.nfts import copies, export
from apps.nfts.models import Token

LARGEST_ID = 2**63 - 1


class Command(BardoCommand):
    help = "Export a token's files, or verify a token or an exported folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        exporting = actions.add_parser("export", help="write metadata.json and all that it names")
        exporting.add_argument("token_id", metavar="ID", type=whole_number(1, LARGEST_ID))
        exporting.add_argument("folder", metavar="DIR", type=Path)
        add_json_flag(exporting)
        verifying = actions.add_parser(
            "verify", help="check every CID, and make sound and art again"
        )
        verifying.add_argument("subject", metavar="ID|DIR", help="./7 is the folder called 7")
        add_json_flag(verifying)

    def handle(self, *args: Any, **options: Any) -> None:
        if options["action"] == "export":
            self.export(_minted(options["token_id"]), options["folder"])
        else:
            self.verify(options["subject"])

    def export(self, token: Token, folder: Path) -> None:
        paths = export.write_to(token, folder)
        self.report(
            {"id": token.pk, "folder": str(folder), "token_uri": token.token_uri, "files": paths},
            f"Wrote the {len(paths)} files of {token} to {folder}. Any web server can play it.",
        )

    def verify(self, subject: str) -> None:
        # Here, so that exporting loads neither the sound engine nor, for a folder, web3.
        from apps.nfts.verify import verify

        if subject.isascii() and subject.isdigit():
            from apps.nfts.audit import chain_problems

            token = _minted(int(subject))
            verdict = verify(copies.from_store(token))
            verdict.problems.extend(chain_problems(token))
            scope = "the chain names this metadata"
        else:
            verdict = verify(copies.from_folder(Path(subject)))
            scope = "compare this with the token's URI on its chain"
        self.report(
            {"ok": verdict.ok, **verdict._asdict()},
            "\n".join(verdict.problems)
            or f"Every file matches its CID, and the sound hashes to {verdict.pcm_sha256}.\n"
            f"{verdict.token_uri}: {scope}.",
        )
        if not verdict.ok:
            raise Refusal(f"{subject} does not verify: {verdict.problems[0]}")


def _minted(token_id: int) -> Token:
    try:
        token = Token.objects.filter(pk=token_id).first()
    except OperationalError as error:
        raise Refusal(f"this home has no tokens to read ({error}): is BARDO_HOME right?") from error
    if token is None:
        raise Refusal(f"there is no token {token_id}")
    if token.state != Token.State.MINTED:
        why = f": {token.trouble}" if token.trouble else ""
        raise Refusal(f"{token} is {token.state}, not minted{why}")
    return token
