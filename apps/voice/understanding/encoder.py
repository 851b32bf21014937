"""The sentence encoder: all-MiniLM-L6-v2, quantised, on ONNX. Only `fetch` uses the network."""

import os
from pathlib import Path

import numpy as np
from django.conf import settings
from numpy.typing import NDArray

from apps.common.errors import Refusal

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_FILES = ("onnx/model_quantized.onnx", "tokenizer.json")
_MOST_TOKENS = 96

Vector = NDArray[np.float32]


class NoEncoder(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Golems cannot follow words here yet. This portal's operator must run `bardo encoder`"
            " once, which fetches a 24 MB model. Commands work without it, and /help lists them."
        )


def fetch() -> None:
    """Downloads whatever the cache lacks."""
    from huggingface_hub import hf_hub_download

    for name in _FILES:
        try:
            hf_hub_download(REPOSITORY, name, revision=REVISION, cache_dir=settings.ENCODER_DIR)
        except Exception as error:  # the hub's own errors, its HTTP client's and the disk's
            cause = str(error).strip().partition("\n")[0]
            raise Refusal(f"{REPOSITORY} could not be fetched: {cause}") from error


def stored_files() -> list[Path]:
    from huggingface_hub import try_to_load_from_cache

    found = [
        try_to_load_from_cache(REPOSITORY, name, settings.ENCODER_DIR, REVISION) for name in _FILES
    ]
    paths = [Path(each) for each in found if isinstance(each, str)]
    if len(paths) < len(_FILES):
        raise NoEncoder
    return paths


def absence() -> str:
    """What to tell people if it has not been fetched, and otherwise nothing."""
    try:
        stored_files()
    except NoEncoder as refusal:
        return str(refusal)
    return ""


class Encoder:
    def __init__(self, model: Path, vocabulary: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # or its official builds report to Microsoft
        import onnxruntime
        import tokenizers

        options = onnxruntime.SessionOptions()
        # A sentence takes 2 ms on one thread, and an arena would never give its memory back.
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        self._session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
        tokenizer = tokenizers.Tokenizer.from_file(str(vocabulary))
        tokenizer.padding = None
        tokenizer.truncation = tokenizers.Truncation(max_length=_MOST_TOKENS)
        self._tokenizer = tokenizer.compile()

    def encode(self, text: str) -> Vector:
        """A unit vector. Never in batches: quantisation would let one text change another's."""
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
        }
        mean: Vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return mean / np.linalg.norm(mean)

    def knows(self, word: str) -> bool:
        """Whether it is one token, between the two that begin and end any text."""
        return len(self._tokenizer.encode(word).ids) == 3
