import pytest
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from apps.nfts import store, unixfs

SONG = bytes(range(200))


@pytest.fixture(scope="module")
def root():
    tree = {
        "index.html": b"<p>hello",
        "preview.opus": SONG,
        "more": {"a <b>.js": b"plain", "x.wasm": b"\0asm"},
    }
    script = unixfs.address(b"plain").cid
    store.put_encoded(script, ".br", b"brotli")
    store.put_encoded(script, ".gz", b"gzipped")
    return store.url(store.put("site", tree), "")


def test_a_page_may_be_framed_and_fetched_from_anywhere_and_cached_for_ever(client, root):
    page = client.get(root)
    assert page.content == b"<p>hello"
    assert page["Access-Control-Allow-Origin"] == "*"
    assert "immutable" in page["Cache-Control"]
    assert "X-Frame-Options" not in page
    assert "frame-ancestors" not in page["Content-Security-Policy"]
    assert "default-src 'self' data: blob:;" in page["Content-Security-Policy"] + ";"
    assert page["Vary"] == "Accept-Encoding"
    assert "Range" in client.options(root)["Access-Control-Allow-Headers"]
    assert client.post(root).status_code == 405


def test_media_types_follow_names(client, root):
    assert client.get(root + "more/x.wasm")["Content-Type"] == "application/wasm"
    assert client.get(root + "more/a <b>.js")["Content-Type"].startswith("text/javascript")
    assert client.get(store.url(unixfs.address(SONG).cid))["Content-Type"].startswith("audio/ogg")


def test_a_folder_gains_its_slash_and_lists_its_names_as_text(client, root):
    assert client.get(root.rstrip("/") + "?x=1")["Location"] == root + "?x=1"
    assert "a &lt;b&gt;.js" in client.get(root + "more", follow=True).text


@pytest.mark.parametrize("path", ["nothing", "../", "more/../index.html", "index.html/x", "%00"])
def test_what_is_not_held_is_a_404_that_nobody_caches(client, root, path):
    response = client.get(root + path)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (404, "*")
    assert "Cache-Control" not in response
    assert client.get(store.url(unixfs.address(b"never stored").cid)).status_code == 404


@pytest.mark.parametrize(
    ("accepted", "content"),
    [
        ("gzip, deflate, br", b"brotli"),
        ("gzip", b"gzipped"),
        ("br;q=0, GZIP", b"gzipped"),
        ("", b"plain"),
    ],
)
def test_the_lightest_copy_that_the_client_takes_is_sent(client, root, accepted, content):
    url, headers = root + "more/a <b>.js", {"Accept-Encoding": accepted}
    response = client.get(url, headers=headers)
    assert response.content == content
    assert ("Content-Encoding" in response) == (content != b"plain")
    assert client.head(url, headers=headers)["Content-Length"] == str(len(content))
    assert client.get(url, headers=headers | {"If-None-Match": response["ETag"]}).status_code == 304
    assert client.get(url, headers=headers | {"Range": "bytes=0-1"}).content == b"pl"


@given(first=st.integers(0, 199), length=st.integers(1, 300))
def test_any_range_gives_those_very_bytes(root, first, length):
    asked = {"Range": f"bytes={first}-{first + length - 1}"}
    response = Client().get(root + "preview.opus", headers=asked)
    assert (response.status_code, response.content) == (206, SONG[first : first + length])
    assert response["Content-Range"] == f"bytes {first}-{min(199, first + length - 1)}/200"


@pytest.mark.parametrize(
    ("headers", "status", "content"),
    [
        ({"Range": "bytes=190-"}, 206, SONG[190:]),
        ({"Range": "bytes=-5"}, 206, SONG[-5:]),
        ({"Range": "bytes=-999"}, 206, SONG),
        ({"Range": "bytes=200-"}, 416, b""),
        ({"Range": "bytes=0-1,5-6"}, 200, SONG),
        ({"Range": "bytes=-"}, 200, SONG),
        ({"Range": "bytes=0-1", "If-Range": '"other"'}, 200, SONG),
    ],
)
def test_odd_ranges(client, root, headers, status, content):
    response = client.get(root + "preview.opus", headers=headers)
    assert (response.status_code, response.content) == (status, content)
