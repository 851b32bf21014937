"""Telling a repeated form from a new one, and keeping the first answer for it."""

import hashlib
import json
import time
import zlib
from base64 import urlsafe_b64encode
from datetime import timedelta

from cryptography.fernet import Fernet
from django.db import IntegrityError, transaction
from django.db.models import Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from apps.common.models import Submission
from apps.common.submissions.answers import StoredResponse

KEY_FIELD = "form_key"
KEPT_FOR = timedelta(days=7)
MOST_KEPT = 50_000
# With no answer this long after it came, the process that took it has probably died.
PATIENCE = timedelta(seconds=30)
_POLL_SECONDS = 0.05


class PostedForm:
    """Two requests share one if they have the same key, address, fields and files."""

    def __init__(self, request: HttpRequest) -> None:
        contents = _contents(request)
        self._digest = salted_hmac("submissions.digest", contents, algorithm="sha256").hexdigest()
        secret = salted_hmac("submissions.answer", contents, algorithm="sha256").digest()
        self._cipher = Fernet(urlsafe_b64encode(secret))
        self._row = Submission.objects.filter(digest=self._digest)

    def claim(self) -> Submission | None:
        """None if this request is the first. Otherwise it waits for the first, and gives that."""
        while True:
            first = self._row.first()
            if first is None:
                if self._insert():
                    return None
            elif first.answer is not None or timezone.now() - first.received_at > PATIENCE:
                return first
            else:
                time.sleep(_POLL_SECONDS)

    def keep(self, answer: StoredResponse) -> None:
        self._row.update(
            answer=self._cipher.encrypt(zlib.compress(answer.model_dump_json().encode()))
        )

    def release(self) -> None:
        """Nothing was done, so the same request may be made anew."""
        self._row.delete()

    def answer_to(self, first: Submission) -> StoredResponse | None:
        if first.answer is None:
            return None
        return StoredResponse.model_validate_json(
            zlib.decompress(self._cipher.decrypt(bytes(first.answer)))
        )

    def _insert(self) -> bool:
        try:
            with transaction.atomic():
                row = Submission.objects.create(digest=self._digest)
                is_old = Q(received_at__lt=row.received_at - KEPT_FOR)
                Submission.objects.filter(is_old | Q(pk__lte=row.pk - MOST_KEPT)).delete()
        except IntegrityError:
            return False
        return True


def _contents(request: HttpRequest) -> str:
    # The CSRF token is masked afresh whenever a live region is drawn again.
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    files = []
    for name, uploads in sorted(request.FILES.lists()):
        for upload in uploads:
            digest = hashlib.sha256()
            for chunk in upload.chunks():
                digest.update(chunk)
            upload.seek(0)
            files.append((name, digest.hexdigest()))
    return json.dumps([request.get_full_path(), fields, files])
