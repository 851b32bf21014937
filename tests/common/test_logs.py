import json
import logging
import os
import subprocess
import sys
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apps.common import logs
from apps.common.redaction import MASK, redact

ENVIRONMENT = {
    "BARDO_RPC_URL": "https://node.example/v2/rpcKEY0123456789?dkey=queryKEY0123456",
    "BARDO_SMTP_URL": "smtps://me:smtp%2FKEY@mail.example",
    "BARDO_LLM_URL": "https://tokenAsUserKEY@model.example/v1",
    "BARDO_LLM_KEY": "sk-modelKEY",
    "REDIS_URL": "redis://:redisKEY@cache.example/0",
    "DATABASE_URL": "postgres://bardo:data'base\"KEY@db.example/bardo?password=pgKEY",
}


@pytest.mark.parametrize("formatter", [logs.Json, logs.Plain])
def test_no_key_is_logged_in_a_message_a_traceback_or_an_extra(monkeypatch, formatter):
    for name, value in ENVIRONMENT.items():
        monkeypatch.setenv(name, value)
    # As `requests` and `smtplib` quote them: a path without its host, a password by itself.
    parts = "url: /v2/rpcKEY0123456789?dkey=queryKEY0123456, smtp/KEY"
    try:
        raise OSError(parts) from ValueError(ENVIRONMENT)
    except OSError:
        record = logging.makeLogRecord(
            {"msg": "%s", "args": (parts,), "exc_info": sys.exc_info(), "asked": [ENVIRONMENT]}
        )
    line = formatter().format(record)

    assert "KEY0" not in line
    assert "KEY" not in line.replace("BARDO_LLM_KEY", "")
    assert all(kept in line for kept in ("node.example/v2/", "model.example/v1", "ValueError"))


@given(st.text(st.characters(codec="utf-8", min_codepoint=33), min_size=1))
def test_any_password_is_masked_as_written_and_as_read(typed):
    password = f"Z{typed}Z"
    address = f"smtp://me:{quote(password, safe='')}@mail.example"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BARDO_SMTP_URL", address)

        assert redact(f"{password} {address}") == f"{MASK} smtp://me:{MASK}@mail.example"


def test_a_link_from_a_mail_is_masked():
    assert redact("Error: /mail/confirm/abc:def/") == f"Error: /mail/confirm/{MASK}/"


def test_a_crash_is_one_line_of_json_without_its_secret():
    script = (
        "from django.conf import settings as s; from django.utils.log import configure_logging;"
        "configure_logging(s.LOGGING_CONFIG, s.LOGGING); raise OSError(s.RPC_URL)"
    )
    environment = os.environ | {"BARDO_RPC_URL": ENVIRONMENT["BARDO_RPC_URL"]}
    done = subprocess.run([sys.executable, "-c", script], env=environment, capture_output=True)
    line = json.loads(done.stderr)

    assert (done.returncode, line["level"]) == (1, "CRITICAL")
    assert line["traceback"].endswith(f"OSError: https://node.example/v2/{MASK}?dkey={MASK}")
