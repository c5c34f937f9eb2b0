"""A family's evening on one phone."""

import re
import shutil
import zipfile

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

from benchmarks.visiting import post, until_ready
from bundler import release
from scorecam.location import without_location
from tests.location.photos import PLACED
from tests.page.fingers import (
    add_players,
    choose_tile,
    follow,
    has_total,
    idle,
    look,
    photograph,
    piece,
    tap,
)
from tests.web.phones import batch_totals

pytestmark = pytest.mark.xdist_group("site")


def call(page, method, path, **options):
    script = "(call) => site.call(...call).catch(({ code }) => ({ error: code }))"
    return page.evaluate(script, [method, path, options])


def totals(page):
    standings = call(page, "GET", "night")["standings"]
    return {place["player"]: place["total"] for game in standings for place in game["places"]}


def play_a_round(page, samples):
    call(page, "POST", "night/rounds", body={"game": "take-it-easy"})
    for name in ("Anna", "Ben"):
        post(
            page,
            "night/boards",
            samples / f"tournament/1/{name.lower()}.jpg",
            round="1",
            player=name,
        )
    return totals(page)


def take_in(page, file):
    follow(page, "History")
    photograph(page, "Import", file)
    idle(page)


def has_a_picture(page):
    expect(page.locator(".photo canvas")).to_have_attribute("width", re.compile(r"\d{3}"))


def has_a_pads_picture(page):
    address = page.locator(".zoom image").get_attribute("href")
    script = """(src) => {
        const image = Object.assign(new Image(), { src });
        return image.decode().then(() => image.width);
    }"""
    assert page.evaluate(script, address) > 500


def test_the_viewfinder_shoots_by_itself(page):
    tap(page, "Open the camera")
    has_total(page, 165)
    has_a_picture(page)
    look(page, "site-score")
    tap(page, "More")
    expect(page.get_by_role("dialog")).to_contain_text("Edit as text")
    expect(page.get_by_role("dialog")).not_to_contain_text("Learn")


def test_hints_claims_and_best_boards(page, samples, easy, tmp_path):
    (open_board := tmp_path / "open.txt").write_text(easy.replace("528 568", ". ."))
    assert post(page, "hint", open_board, tile="528")[0]["moves"][0]["played"] == ["B2"]
    assert post(page, "hint", samples / "iota/04-ben.txt", hand="W")[0]["moves"]
    (entry,) = post(page, "score", samples / "take-it-easy.txt", claimed="160", best=True)[0][
        "entries"
    ]
    assert entry["claim"]["claimed"] == 160
    assert entry["best"]["total"] > entry["total"]


def test_a_night_goes_to_a_computer_and_comes_back(page, samples, tmp_path):
    played = play_a_round(page, samples)
    follow(page, "History")
    with page.expect_download() as download:
        tap(page, "Export")
    zipfile.ZipFile(download.value.path()).extractall(tmp_path)
    folder = tmp_path / "game-night"
    assert batch_totals(folder) == played
    assert (folder / "1/Anna.jpg").read_bytes() == (samples / "tournament/1/anna.jpg").read_bytes()

    shutil.copy(samples / "take-it-easy.jpg", folder / "1/Käthe.jpg")
    take_in(page, shutil.make_archive(tmp_path / "back", "zip", folder))
    expect(page.get_by_role("row", name="Käthe")).to_contain_text("165")
    look(page, "site-night")
    tap(page, re.compile("Undo"))
    expect(page.get_by_role("row", name="Ben")).to_have_count(0)

    follow(page, "History")
    expect(page.locator(".night").last).to_contain_text("Anna · 118")
    look(page, "site-history")
    tap(page.locator(".night").last, "Open")
    expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
    expect(page.get_by_role("row", name="Ben")).to_be_visible()
    assert totals(page) == played


def test_a_night_comes_in_and_leaves_without_its_locations(page, easy, tmp_path):
    """The photos lie in an undo step, so that the browser need not read them."""
    with zipfile.ZipFile(tmp_path / "1.zip", "w") as step:
        for name, data in PLACED.items():
            step.writestr(name, data)
    with zipfile.ZipFile(tmp_path / "night.zip", "w") as night:
        night.writestr("Anna.txt", easy)
        night.write(tmp_path / "1.zip", ".scorecam/undone/1.zip")
    take_in(page, tmp_path / "night.zip")
    expect(page.get_by_role("row", name="Anna")).to_contain_text("176")
    follow(page, "History")
    with page.expect_download() as download:
        tap(page, "Export")
    night = zipfile.ZipFile(download.value.path())
    step = zipfile.ZipFile(night.open("game-night/.scorecam/undone/1.zip"))
    for name, data in PLACED.items():
        assert data != step.read(name) == without_location(step.read(name))


def test_an_import_that_cannot_be_read_changes_nothing(page, tmp_path):
    call(page, "POST", "night/players", body={"name": "Anna"})
    with zipfile.ZipFile(file := tmp_path / "night.zip", "w") as archive:
        archive.writestr("scorecam.toml", "players = [")
    take_in(page, file)
    expect(page.locator("#notice")).to_contain_text("corecam.toml")
    expect(page.locator(".night")).to_have_count(1)
    assert call(page, "GET", "night")["players"] == ["Anna"]


def test_an_imported_game_of_iota_goes_by_the_cameras_clock(page, samples, tmp_path):
    with zipfile.ZipFile(file := tmp_path / "night.zip", "w") as archive:
        for minute, (name, source) in enumerate([("b", "00"), ("a", "01-anna")]):
            exif = Image.Exif()
            exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = (
                f"2026:05:02 10:0{minute}:00"
            )
            with archive.open(f"IMG_{9 - minute}{name}.jpg", "w") as photo:
                Image.open(samples / f"iota/{source}.jpg").save(
                    photo, "JPEG", exif=exif, quality=92
                )
    take_in(page, file)
    expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
    scores = call(page, "GET", "night")["scores"]
    turns = {score["file"]: score["turn"] for score in scores}
    assert turns == {"IMG_9b.jpg": 0, "IMG_8a.jpg": 1}


def test_a_full_storage_is_said_and_changes_nothing(page, samples):
    call(page, "POST", "night/rounds", body={"game": "take-it-easy"})
    follow(page, "Tonight")
    add_players(page, "Anna")
    follow(page, "Round 1")
    (worker,) = page.workers
    worker.evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    photograph(page, "Take a photo", samples / "take-it-easy.jpg")
    expect(page.locator("#notice")).to_contain_text("storage is full, so nothing was changed")
    assert totals(page).get("Anna") is None
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    follow(page, "History")
    tap(page, "Start a new night")
    expect(page.locator("#notice")).to_contain_text("waiting for this game night")
    tap(page.locator("#outbox"), "Send again")
    has_total(page, 165)


def test_a_night_is_kept_where_the_database_takes_no_blob(page, samples):
    """As in WebKit's private windows."""
    (worker,) = page.workers
    worker.evaluate("""() => {
        self.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (row) {
            if (row.data instanceof Blob) throw new DOMException("", "UnknownError");
            return self.put.call(this, row);
        };
    }""")
    played = play_a_round(page, samples)
    worker.evaluate("() => { IDBObjectStore.prototype.put = self.put; }")
    follow(page, "History")
    tap(page, "Start a new night")
    expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
    follow(page, "History")
    tap(page, "Open")
    expect(page.get_by_role("heading", level=1)).to_have_text("Game night")
    expect(page.get_by_role("row", name="Ben")).to_contain_text(str(played["Ben"]))


def test_an_edit_is_made_on_top_of_another_tabs(page):
    """That one stores its night just after this one has looked."""
    call(page, "POST", "night/players", body={"name": "Anna"})
    page.workers[0].evaluate("""async () => {
        const [{ Folder }, nights] = [await import("./folder.js"), await import("./nights.js")];
        const { commit } = Folder.prototype;
        Folder.prototype.commit = async function () {
            const path = "scorecam.toml";
            if (this.system.readFile(`/game-night/${path}`, { encoding: "utf8" }).includes("Cem")) {
                Folder.prototype.commit = commit;
                const data = new TextEncoder().encode('players = ["Anna", "Ben"]');
                const [night] = await nights.all();
                await nights.store(night, [{ path, data, mtime: 1, ctime: 1 }], [], 1);
            }
            return commit.call(this);
        };
    }""")
    assert call(page, "POST", "night/players", body={"name": "Cem"})["players"] == [
        "Anna",
        "Ben",
        "Cem",
    ]


def test_a_new_version_keeps_everything_and_starts_with_the_host_gone(page, visit, built, samples):
    played = play_a_round(page, samples)
    photograph(page, "Choose a photo", samples / "take-it-easy.jpg")
    piece(page, "C1").click()
    choose_tile(page, "123")
    expect(page.get_by_role("dialog")).to_have_count(0)
    idle(page)
    corrected = page.locator(".total").inner_text()
    assert corrected != "165"

    (old,) = {path.split("/")[0] for path in built if path.startswith("page-")}
    own = {p.removeprefix(f"{old}/"): data for p, data in built.items() if p.startswith(old)}
    own["index.html"] = own["index.html"].replace(f"{old}/".encode(), b"")
    own["service.js"] = built["service.js"].split(b"\n", 1)[1]
    own["site.css"] += b"footer { opacity: 0.99; }"
    downloads = {path: data for path, data in built.items() if path.startswith("downloads/")}
    shutil.rmtree(visit.host.folder / old)
    release.write(release.laid_out(own, downloads), visit.host.folder)

    visit.host.asked.clear()
    page.evaluate("navigator.serviceWorker.ready.then((registration) => registration.update())")
    expect(page.get_by_text("A new version is ready.")).to_be_visible()
    assert not any(name.startswith("downloads/") for name in visit.host.asked)
    visit.host.stop()
    with page.expect_navigation():
        tap(page, "Update")
    until_ready(page)
    expect(page.locator("footer")).to_have_css("opacity", "0.99")
    has_total(page, corrected)
    assert totals(page) == played
    page.evaluate("location.hash = '#board?file=1/Anna.jpg&part=0'")
    has_total(page, played["Anna"])
    has_a_picture(page)
    assert post(page, "score", samples / "nexus.jpg")[0]["status"] == "ok"
    kept = page.evaluate("""async () => {
        const cache = await caches.open((await caches.keys())[0]);
        return (await cache.keys()).map(({ url }) => url);
    }""")
    assert not any(old in address for address in kept)
    visit.host.start()


def test_a_pad_is_shown_and_asked_about(page, samples):
    photograph(page, "Choose a photo", samples / "pad.jpg")
    page.get_by_label("Name of player 1").fill("Anna")
    tap(page, "The lowest total")
    expect(page.get_by_role("heading", name="Winner: Anna")).to_be_visible()
    has_a_pads_picture(page)
    look(page, "site-pad")
