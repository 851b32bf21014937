"""kombu's filesystem broker, with two faults mended.

Its own writes can be read while still empty, which ends the worker, and unread messages pile up.
"""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: dict[str, Any], **options: Any) -> None:  # type: ignore[override]
        """Every task is a sweep without arguments, so a second message replaces the first."""
        task = payload["headers"]["task"].replace(".", "-")
        folder = Path(self.data_folder_out)
        waiting = next(folder.glob(f"*_{task}.{queue}.msg"), None)
        # Files are read in order of name. Keeping its place in line means that no sweep starves.
        path = waiting or folder / f"{time.time_ns()}_{task}.{queue}.msg"
        draft = folder / f"{uuid.uuid4()}.draft"
        try:
            draft.write_text(dumps(payload))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)  # or a full disk fills the folder with empty ones


class Transport(filesystem.Transport):
    Channel = Channel


def waiting_in(folder: Path, queue: str) -> list[str]:
    names = (path.name.removesuffix(f".{queue}.msg") for path in folder.glob(f"*.{queue}.msg"))
    return [name.partition("_")[2].replace("-", ".") for name in names]
