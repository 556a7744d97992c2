import pytest

from tests.app.running import exact, running


@pytest.fixture(scope="module")
def client():
    with running() as client:
        yield client


def test_a_file_is_kept_once_shown_in_its_thread_and_only_ever_downloaded(client):
    content = b"<script>" + b"x" * 2_000_000
    kept = client.upload('ç "a".html', content)
    assert client.upload('ç "a".html', content) == kept
    thread = client.say("help", files=[kept])["thread"]
    assert exact(client.http.get(f"threads/{thread}"))["messages"][0]["files"] == [{"id": kept, "name": 'ç "a".html'}]
    download = client.http.get(f"uploads/{kept}")
    assert download.content == content
    assert download.headers["content-disposition"] == "attachment; filename*=UTF-8''%C3%A7%20%22a%22.html"


@pytest.mark.parametrize(("size", "status", "cause"), [(0, 422, "is empty"), (20_000_001, 413, "larger than 20 MB")])
def test_an_empty_or_huge_file_is_refused(client, size, status, cause):
    response = client.http.post("uploads", params={"name": "a.csv"}, content=b"x" * size)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True)


def test_a_file_that_is_unknown_or_of_no_known_kind_is_refused(client):
    assert client.http.post("messages", json={"text": "", "files": ["nothing"]}).status_code == 404
    response = client.http.post("messages", json={"text": "", "files": [client.upload("a.bin", bytes(range(256)))]})
    assert "a.bin isn't a kind of file" in response.json()["detail"]
