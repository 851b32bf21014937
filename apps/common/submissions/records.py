"""Telling a repeated request from a new one, and keeping the first answer for it."""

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
POLL_SECONDS = 0.05


class RequestRecord:
    """The row that requests with the same `identity` share. Only they can find it or read it."""

    def __init__(self, identity: str) -> None:
        self._digest = salted_hmac("submissions.digest", identity, algorithm="sha256").hexdigest()
        secret = salted_hmac("submissions.answer", identity, algorithm="sha256").digest()
        self._cipher = Fernet(urlsafe_b64encode(secret))
        self._row = Submission.objects.filter(digest=self._digest)

    def insert(self) -> bool:
        """False if another request has. It waits for one whose transaction is still open."""
        try:
            with transaction.atomic():
                row = Submission.objects.create(digest=self._digest)
                is_old = Q(received_at__lt=row.received_at - KEPT_FOR)
                Submission.objects.filter(is_old | Q(pk__lte=row.pk - MOST_KEPT)).delete()
        except IntegrityError:
            return False
        return True

    def first(self) -> Submission | None:
        return self._row.first()

    def keep(self, answer: str) -> None:
        self._row.update(answer=self._cipher.encrypt(zlib.compress(answer.encode())))

    def kept_in(self, first: Submission) -> bytes:
        return zlib.decompress(self._cipher.decrypt(bytes(first.answer or b"")))

    def release(self) -> None:
        """Nothing was done, so the same request may be made anew."""
        self._row.delete()


class PostedForm(RequestRecord):
    """Two requests share one if they have the same key, address, fields and files."""

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(_contents(request))

    def claim(self) -> Submission | None:
        """None if this request is the first. Otherwise it waits for the first, and gives that."""
        while True:
            first = self.first()
            if first is None:
                if self.insert():
                    return None
            elif first.answer is not None or timezone.now() - first.received_at > PATIENCE:
                return first
            else:
                time.sleep(POLL_SECONDS)

    def answer_to(self, first: Submission) -> StoredResponse | None:
        if first.answer is None:
            return None
        return StoredResponse.model_validate_json(self.kept_in(first))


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
