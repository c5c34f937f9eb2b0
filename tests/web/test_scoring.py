import io
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

import scorecam
from scorecam.web import guards


def upload(path, name=None):
    return "input", (name or path.name, path.read_bytes())


@pytest.mark.parametrize(
    ("pattern", "fields"),
    [
        ("take-it-easy.jpg", {"claimed": "181", "fix": "B2=568"}),
        ("nexus.jpg", {"rule": "ray=row"}),
        ("iota/*.jpg", {"players": "anna,ben"}),
        ("thirteen/*.txt", {"claimed": "ben=3"}),
    ],
)
def test_the_route_answers_as_the_command_line_does(client, samples, pattern, fields):
    paths = sorted(samples.glob(pattern))
    flags = [f"--{key}={value}" for key, value in fields.items()]
    call = [sys.executable, "-m", "scorecam", "score", "--json", *flags, *(p.name for p in paths)]
    printed = subprocess.run(call, cwd=paths[0].parent, capture_output=True, check=False).stdout
    answer = client.post("/api/score", data=fields, files=list(map(upload, paths)))
    assert answer.json() == json.loads(printed)


def test_typed_text_is_a_state_and_never_a_path(client, easy, samples):
    assert client.post("/api/read", data={"input": easy}).json()["entries"][0]["state"] == easy
    answer = client.post("/api/score", data={"input": str(samples / "take-it-easy.txt")})
    assert answer.status_code == 422
    assert answer.json()["entries"][0]["problems"][0]["code"] == "bad-state"


def test_a_held_photo_is_scored_again_without_an_upload(client, samples):
    photo = samples / "take-it-easy.jpg"
    held = client.post("/api/photos", files={"photo": photo.read_bytes()}).json()
    (entry,) = client.post("/api/score", data={"input": held["input"]}).json()["entries"]
    assert entry["state"] == scorecam.read(photo).state
    picture = Image.open(io.BytesIO(client.get(held["picture"]["url"]).content))
    assert (picture.format, dict(picture.getexif())) == ("JPEG", {})
    assert client.post("/api/score", data={"input": "photo:0"}).status_code == 404


def test_twenty_uploads_at_once_each_get_their_own_answer(client, samples):
    photos = [*sorted(samples.glob("tournament/*/*.jpg")), samples / "nexus.jpg"]
    states = {photo: scorecam.read(photo).state for photo in photos}
    assert len(set(states.values())) == len(photos)

    def read(photo):
        return client.post("/api/read", files=[upload(photo, "image.jpg")]).json()

    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(read, asked := (photos * 3)[:20]))
    assert [answer["entries"][0]["state"] for answer in answers] == [states[p] for p in asked]


def test_uploads_with_one_file_name_are_two_players(client, samples):
    files = [upload(samples / f"tournament/1/{n}.jpg", "../image.jpg") for n in ("anna", "ben")]
    entries = client.post("/api/score", files=files).json()["entries"]
    assert [entry["name"] for entry in entries] == ["image", "image (2)"]


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"PK\3\4\0\1\2", "not-a-photo"),
        (b"%PDF-1.4\0\1\2", "damaged-file"),
        (b"some words", "not-a-photo"),
        (b"", "empty-file"),
        (b"\xff\xd8\xff\xe0 cut short", "damaged-file"),
    ],
)
def test_what_is_no_photo_is_refused(client, data, code):
    answer = client.post("/api/photos", files={"photo": ("x.jpg", data)})
    assert (answer.status_code, answer.json()["error"]["code"]) == (422, code)


@pytest.mark.parametrize(
    ("fields", "words"),
    [({"rule": "nope"}, "sun-rays"), ({"colour": "red"}, "colour"), ({"name": ["a", "b"]}, "name")],
)
def test_a_wrong_call_says_what_is_wrong(client, easy, fields, words):
    answer = client.post("/api/score", data={"input": easy, **fields})
    assert answer.status_code == 400
    assert words in answer.json()["error"]["message"]


@pytest.mark.parametrize("announced", [True, False])
def test_an_upload_over_the_limit_is_refused(client, monkeypatch, announced):
    monkeypatch.setattr(guards, "MOST_REQUEST_BYTES", 1000)
    body = b"input=" + b"x" * 2000
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = client.post("/api/score", content=body if announced else iter([body]), headers=headers)
    assert (answer.status_code, answer.json()["error"]["code"]) == (413, "too-large")


@pytest.mark.parametrize(
    ("headers", "code"),
    [
        ({"Host": "other.example"}, "foreign-host"),
        ({"Host": "127.0.0.1.other.example"}, "foreign-host"),
        ({"Origin": "http://other.example"}, "foreign-page"),
        ({"Origin": "http://127.0.0.1:9000"}, "foreign-page"),
        ({"Origin": "null"}, "foreign-page"),
        ({"Sec-Fetch-Site": "cross-site"}, "foreign-page"),
    ],
)
def test_foreign_hosts_and_pages_are_refused(client, folder, headers, code):
    answer = client.post("/api/night/players", json={"name": "Anna"}, headers=headers)
    assert (answer.status_code, answer.json()["error"]["code"]) == (403, code)
    assert not folder.exists()


def test_on_the_network_every_request_needs_the_token(connect):
    with connect("secret") as client:
        for path in ("/", "/main.js", "/api/night", "/nothing", "/?token=wrong", "/?token=ü"):
            assert client.get(path).json()["error"]["code"] == "no-token"
        assert client.get("/?token=secret").status_code == 200
        assert client.get("/api/night").status_code == 200
    with connect("secret") as client:
        headers = {"Authorization": "Bearer secret", "Host": "192.0.2.7:8000"}
        assert client.get("/api/games", headers=headers).status_code == 200
