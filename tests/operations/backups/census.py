"""All that a home holds, read through today's models and none of the backup's own code."""

import hashlib
import json
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.db import transaction

from apps.accounts.models import User
from apps.bazaar.models import Watch


def _digest(content):
    return hashlib.sha256(content).hexdigest()


def _text(value):
    return bytes(value).hex() if isinstance(value, bytes | memoryview) else repr(value)


def _rows(model):
    rows = (
        json.dumps(row, default=_text, sort_keys=True).replace("-0.0,", "0.0,")
        for row in model._base_manager.values_list()
    )
    return _digest("\n".join(sorted(rows)).encode())


def take():
    home = settings.HOME.root
    files = (path for top in ("secrets", "ipfs", "chain") for path in Path(home, top).rglob("*"))
    return {
        **{model._meta.label: _rows(model) for model in apps.get_models(include_auto_created=True)},
        **{str(p.relative_to(home)): _digest(p.read_bytes()) for p in files if p.is_file()},
        "JSON nulls, which are not SQL's": Watch.objects.filter(told__isnull=False).count(),
    }


def next_user_id():
    with transaction.atomic():
        user = User.objects.create(username="the next")
        transaction.set_rollback(True)
    return user.pk
