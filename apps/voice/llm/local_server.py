"""Fetching a small model, and serving it on loopback with llama.cpp."""

import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import file_digest
from http.client import HTTPConnection, HTTPException
from pathlib import Path

from apps.common.errors import Refusal

DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct-GGUF/smollm2-1.7b-instruct-q4_k_m.gguf"
HOST = "127.0.0.1"

_ON_THE_HUB = re.compile(r"([\w-][\w.-]*/[\w.-]+)/(.+\.gguf)")
_CONTEXT_TOKENS = 8_192


def find_program() -> str:
    if program := shutil.which("llama-server"):
        return program
    raise Refusal(
        "llama-server is not on the PATH: install llama.cpp, with `brew install llama.cpp` or from"
        " https://github.com/ggml-org/llama.cpp/releases"
    )


def obtain(model: str) -> Path:
    """A file, or OWNER/REPOSITORY/FILE.gguf on the Hugging Face hub. It is downloaded only once."""
    path = Path(model).expanduser()
    if not path.is_file():
        if not (named := _ON_THE_HUB.fullmatch(model)):
            raise Refusal(f"{model} is neither a file nor OWNER/REPOSITORY/FILE.gguf on the hub")
        path = _download(*named.groups())
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            raise Refusal(f"{path} is not a model in the GGUF format")
    return path


def _download(repository: str, name: str) -> Path:
    import huggingface_hub as hub

    try:
        if not isinstance(path := hub.try_to_load_from_cache(repository, name), str):
            # The download itself would try an absent hub for half a minute, and hide the cause.
            hub.get_hf_file_metadata(hub.hf_hub_url(repository, name))
            path = hub.hf_hub_download(repository, name)
    except hub.errors.HfHubHTTPError as error:
        status = error.response.status_code
        raise Refusal(f"the hub answered {status} for {repository}/{name}") from error
    except Exception as error:  # the hub's own errors, its HTTP client's and the disk's
        cause = str(error).strip().partition("\n")[0]
        raise Refusal(f"{name} could not be fetched from the hub: {cause}") from error
    _check_digest(Path(path))
    return Path(path)


def _check_digest(path: Path) -> None:
    """The cache links to a file that is named by its SHA-256, but the hub checks only its size."""
    stored = path.readlink().name if path.is_symlink() else ""
    if re.fullmatch("[0-9a-f]{64}", stored):
        with path.open("rb") as file:
            is_whole = file_digest(file, "sha256").hexdigest() == stored
        if not is_whole:
            path.resolve().unlink()
            path.unlink()
            raise Refusal(f"{path.name} was damaged, and is deleted: run this again to fetch it")


@contextmanager
def serving(
    program: str, model: Path, port: int, threads: int | None, log: Path
) -> Iterator[subprocess.Popen[bytes]]:
    """Once it answers. It has two slots, so that a chat and a mind's question each stay cached."""
    command = [program, "--model", str(model), "--host", HOST, "--port", str(port)]
    command += ["--ctx-size", str(_CONTEXT_TOKENS), "--parallel", "2", "--cache-ram", "0"]
    command += ["--temp", "0.3", "--jinja", "--no-webui", "--no-slots"]
    command += ["--threads", str(threads)] if threads else []
    with (
        log.open("wb") as output,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) as server,
    ):
        try:
            while not _is_ready(port):
                if server.poll() is not None:
                    raise Refusal(f"llama-server could not serve {model.name}: see {log}")
                time.sleep(0.1)
            yield server
        finally:
            server.terminate()
            server.wait()  # after Ctrl-C, leaving the block would wait only a moment


def _is_ready(port: int) -> bool:
    connection = HTTPConnection(HOST, port, timeout=5)
    with suppress(OSError, HTTPException), closing(connection):
        connection.request("GET", "/health")
        return connection.getresponse().status == 200
    return False
