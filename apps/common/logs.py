"""One log on stderr, with no secret in it: JSON lines for a collector, or text for a terminal."""

import logging
import logging.config
import sys
import threading
from types import TracebackType
from typing import Any

from pythonjsonlogger.json import JsonFormatter

from apps.common.redaction import redact

logger = logging.getLogger(__name__)


class Plain(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))


class Json(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "process", "message"],
            rename_fields={"levelname": "level", "name": "logger", "exc_info": "traceback"},
            timestamp="time",
        )

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        log_data["time"] = log_data["time"].isoformat()
        # Celery attaches a failed task's arguments and traceback once more.
        log_data.pop("data", None)
        return {
            name: value if isinstance(value, int | float | None) else redact(str(value))
            for name, value in log_data.items()
        }


def configure(config: dict[str, Any]) -> None:
    """Python's own last words go through the log too, since they quote addresses like any other."""
    logging.config.dictConfig(config)
    logging.captureWarnings(True)
    sys.excepthook = _log_uncaught
    threading.excepthook = lambda end: _log_uncaught(end.exc_type, end.exc_value, end.exc_traceback)


def _log_uncaught(
    kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
) -> None:
    if error and not issubclass(kind, KeyboardInterrupt | SystemExit):
        logger.critical("Stopped by %s", kind.__name__, exc_info=(kind, error, trace))
