"""The database of the nights: what an earlier release left in it, and a connection that is lost."""

import base64
import json
import zipfile

import pytest

from tests.stored.test_events import STORED, summary

pytestmark = pytest.mark.xdist_group("site")

SITE = STORED / "site"

AS_E6BD977_LEFT_IT = """async ({ version, nights, files }) => {
    const { settled } = await site.module("storage.js");
    await settled(indexedDB.deleteDatabase("scorecam nights"));
    const opening = indexedDB.open("scorecam nights", version);
    opening.onupgradeneeded = () => {
        const rows = opening.result.createObjectStore("nights", { keyPath: "id" });
        const contents = opening.result.createObjectStore("files", { keyPath: ["night", "path"] });
        for (const night of nights) rows.put(night);
        for (const { type, data, ...file } of files) {
            const bytes = Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0));
            contents.put({ ...file, data: type === "Blob" ? new Blob([bytes]) : bytes });
        }
    };
    (await settled(opening)).close();
}"""
IMPORT = """async () => {
    const sending = site.asRequest("night/archive", { method: "POST", body: upload.files[0] });
    return (await site.ask("importNight", sending, site.asRequest("night/archive/check"))).result;
}"""
LOSE_THE_CONNECTION = """([when, times]) => {
    const message = "Connection to Indexed Database server lost. Refresh the page to try again";
    const error = { value: new DOMException(message, "UnknownError") };
    const [{ open }, { put }] = [IDBFactory.prototype, IDBObjectStore.prototype];
    const [{ transaction: begin }, unconfirmed] = [IDBDatabase.prototype, new Set()];
    self.restore = () => {
        IDBDatabase.prototype.transaction = begin;
        [IDBFactory.prototype.open, IDBObjectStore.prototype.put] = [open, put];
        return times;
    };
    function fail(target, event) {
        Object.defineProperty(target, "error", error).dispatchEvent(new Event(event));
    }
    IDBFactory.prototype.open = function (...values) {
        if (when !== "on opening" || times-- <= 0) return open.apply(this, values);
        const request = new EventTarget();
        setTimeout(() => fail(request, "error"));
        return request;
    };
    IDBObjectStore.prototype.put = function (row) {
        const [request, { transaction }] = [put.call(this, row), this];
        if (when === "on opening" || this.name !== "nights" || times-- <= 0) return request;
        Object.defineProperty(transaction, "error", error);
        if (when === "before the commit") request.onsuccess = () => transaction.abort();
        else unconfirmed.add(transaction);
        return request;
    };
    IDBDatabase.prototype.transaction = function (...values) {
        const transaction = begin.apply(this, values);
        transaction.addEventListener("complete", (event) => {
            if (!unconfirmed.has(transaction)) return;
            event.stopImmediatePropagation();
            fail(transaction, "abort");
        });
        return transaction;
    };
}"""
"""WebKit fails what is under way with this error, whether or not its server had committed it."""


def call(page, method, path, **options):
    script = """(call) => site.call(...call).catch(({ code, message }) => ({ code, message }))"""
    return page.evaluate(script, [method, path, options])


def show(page, night):
    page.evaluate("(night) => { sessionStorage.night = night; }", night)
    return call(page, "GET", "night")


def assert_whole(page, night):
    assert summary(show(page, night)) == json.loads((SITE / "shown.json").read_bytes())
    assert call(page, "GET", "night/boards", query={"file": "1/Anna.jpg"})["pictures"][0]
    for _ in range(5):  # the pad, two boards, a round and the correction
        step = call(page, "GET", "night")["undo"]["number"]
        undone = call(page, "POST", "night/undo", body={"number": step})
    assert summary(undone)["standings"][1] == ["take-it-easy", 2, "Anna", 71]


def test_the_nights_that_e6bd977_stored_open_whole(page):
    rows, contents = json.loads((SITE / "rows.json").read_bytes()), zipfile.Path(SITE / "files.zip")
    for file in rows["files"]:
        data = (contents / str(file["night"]) / file["path"]).read_bytes()
        file["data"] = base64.b64encode(data).decode()
    page.evaluate(AS_E6BD977_LEFT_IT, rows)
    later, earlier = page.evaluate("async () => (await site.module('nights.js')).all()")
    assert show(page, later["id"])["players"] == ["Cem"]
    assert_whole(page, earlier["id"])


def test_the_night_that_e6bd977_exported_opens_whole(page):
    page.set_input_files("#upload", SITE / "export.zip")
    assert_whole(page, page.evaluate(IMPORT)["night"])


@pytest.mark.parametrize("when", ["on opening", "before the commit", "after the commit"])
def test_an_edit_is_made_once_although_the_connection_is_lost(page, when):
    (worker,) = page.workers
    worker.evaluate(LOSE_THE_CONNECTION, [when, 1])
    answer = call(page, "POST", "night/rounds", body={"game": "take-it-easy"})
    assert worker.evaluate("restore()") <= 0
    assert "code" not in answer
    assert len(call(page, "GET", "night")["rounds"]) == 1


def test_a_night_is_begun_once_although_the_connection_is_lost(page):
    count = "async () => (await (await site.module('nights.js')).all()).length"
    before = page.evaluate(count)
    page.evaluate(LOSE_THE_CONNECTION, ["after the commit", 1])
    page.evaluate("async () => (await site.module('nights.js')).begin().finally(restore)")
    assert page.evaluate(count) == before + 1


def test_a_connection_that_stays_lost_is_named(page):
    (worker,) = page.workers
    worker.evaluate(LOSE_THE_CONNECTION, ["on opening", 99])
    answer = call(page, "POST", "night/players", body={"name": "Anna"})
    worker.evaluate("restore()")
    assert "lost the connection to its storage" in answer["message"]
    assert call(page, "GET", "night")["players"] == []


def test_a_call_that_names_its_night_reads_no_other_row(page):
    (worker,) = page.workers
    call(page, "GET", "night")
    worker.evaluate("""() => {
        const { getAll } = IDBObjectStore.prototype;
        const stores = [];
        IDBObjectStore.prototype.getAll = function (...values) {
            stores.push(this.name);
            return getAll.apply(this, values);
        };
        self.restore = () => ((IDBObjectStore.prototype.getAll = getAll), stores);
    }""")
    answer = call(page, "POST", "night/players", body={"name": "Anna"})
    assert "nights" not in worker.evaluate("restore()")
    assert answer["players"] == ["Anna"]
