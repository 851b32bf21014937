import shlex
import signal
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from apps.common.commands import BardoCommand, add_json_flag, whole_number
from apps.common.errors import Refusal
from apps.operations.launch import address
from apps.voice.llm import local_server


class Command(BardoCommand):
    help = "Fetch a small language model, and serve it on this machine with llama.cpp."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "model",
            nargs="?",
            default=local_server.DEFAULT_MODEL,
            help="a GGUF file, or OWNER/REPOSITORY/FILE.gguf on Hugging Face"
            " (default: SmolLM2-1.7B-Instruct, 1.1 GB)",
        )
        parser.add_argument(
            "--port", type=whole_number(0, 65_535), default=8080, help="0 picks a free one"
        )
        parser.add_argument("--threads", type=whole_number(1, 1_024), help="default: every core")
        add_json_flag(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        # Before the download, so that nobody waits for it only to be refused.
        program = local_server.find_program()
        place = address.claim(local_server.HOST, options["port"])
        # So that being terminated stops llama-server too.
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            self._serve(program, place, options["model"], options["threads"])
        except KeyboardInterrupt:
            self.stderr.write("Stopped.", style_func=str)
        finally:
            signal.signal(signal.SIGTERM, usual)

    def _serve(self, program: str, place: address.Address, model: str, threads: int | None) -> None:
        file, log = local_server.obtain(model), settings.HOME.folder("run") / "llama-server.log"
        with local_server.serving(program, file, place.port, threads, log) as server:
            url, name = f"{place.url}v1", file.stem
            self.report(
                {"url": url, "model": name},
                f"Serving {name} until you press Ctrl-C. In another terminal, run:\n\n"
                f"    BARDO_LLM_URL={url} BARDO_LLM_MODEL={shlex.quote(name)} BARDO_LLM_PRICE=0"
                " bardo up\n",
            )
            self.stdout.flush()
            raise Refusal(f"llama-server stopped, with status {server.wait()}: see {log}")
