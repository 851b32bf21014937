import gzip

import brotli
import pytest
from django.conf import settings

ENCODINGS = {"br": brotli.decompress, "gzip": gzip.decompress}


def fetch(client, path, encoding):
    response = client.get(f"/static/{path}", headers={"accept-encoding": encoding})
    assert response.get("Content-Encoding", "identity") == encoding
    return b"".join(response.streaming_content)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("path", ["js/portal.js", "css/portal.css", "vendor/htmx.min.js"])
def test_what_every_page_loads_is_sent_compressed(client, db, path, encoding):
    assert ENCODINGS[encoding](fetch(client, path, encoding)) == fetch(client, path, "identity")


def test_every_script_is_sent_minified(client, db):
    static = settings.SITE_DIR / "static"
    sources = list(static.rglob("*.js"))
    assert sources
    for source in sources:
        sent = fetch(client, source.relative_to(static), "identity")
        assert len(sent) < source.stat().st_size, source
