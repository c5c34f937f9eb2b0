"""A tournament's rules, name tags and the players' link, over the routes."""

from urllib.parse import urlsplit

from tests.vision.scenes import as_jpeg, with_codes
from tests.web.phones import batch_totals


def test_the_players_link_opens_the_standings_and_nothing_else(connect, easy):
    with connect("secret", ["http://127.0.0.1:8000"]) as organiser, connect("secret") as player:
        organiser.headers["Authorization"] = "Bearer secret"
        organiser.post("/api/night/rounds", json={"game": "take-it-easy"})
        link = organiser.get("/api/night/link").json()["link"]
        organiser.post("/api/night/boards", data={"round": "1", "player": "<Anna>", "input": easy})
        page = player.get(link, headers={"Accept-Language": "de", "Sec-Fetch-Site": "cross-site"})
        assert all(part in page.text for part in ("&lt;Anna&gt;", "176", "endgültig"))
        assert ("secret" in link + page.text, "set-cookie" in page.headers) == (False, False)
        query = urlsplit(link).query
        for path in ("/standings", f"/api/night?{query}", f"/api/night?token={query[5:]}"):
            assert player.get(path).status_code == 403
        assert player.post(link).status_code == 403


def test_rules_and_decisions_are_stored_undone_and_follow_a_new_name(phone, client, folder, easy):
    phone.hand_in(phone.start("take-it-easy"), "Anna", easy)
    penalty = {"kind": "adjustments", "player": "Anna", "points": -6, "reason": "late"}
    phone.ask("POST", "/decisions", json=penalty)
    phone.ask("PATCH", "", json={"tiebreaks": ["wins"], "best_rounds": 0, "points": []})
    phone.ask("PATCH", "/players", params={"name": "Anna"}, json={"name": "Ann"})
    assert phone.totals() == {"Ann": 170} == batch_totals(folder)
    phone.ask("DELETE", "/decisions", json=penalty | {"player": "Ann"})
    assert phone.totals() == {"Ann": 176}
    assert phone.undo()["regulations"]["adjustments"] == [
        {"player": "Ann", "points": -6, "reason": "late"}
    ]
    wrong = client.patch("/api/night", json={"ranking": "placement"})
    assert (wrong.status_code, phone.night()["regulations"]["ranking"]) == (400, "sum")


def test_a_new_round_is_seated_and_a_tag_hands_in_at_the_right_table(phone, client, samples):
    for name in ("Anna", "Ben", "Cem", "Dee"):
        phone.ask("POST", "/players", json={"name": name})
    phone.ask("PATCH", "", json={"seating": "standings", "table_size": 2})
    fields = {"round": phone.start("take-it-easy")}
    assert phone.night()["rounds"][0]["seating"] == {"1": ["Anna", "Ben"], "2": ["Cem", "Dee"]}
    photo = as_jpeg(with_codes("tournament/1/ben.jpg", "scorecam:cem"))
    board = phone.ask("POST", "/boards", data=fields, files={"input": photo})
    assert (board["player"], board["table"], board["entry"]["status"]) == ("Cem", "2", "ok")
    plain = {"input": (samples / "tournament/1/anna.jpg").read_bytes()}
    assert (
        "no name tag can be read" in client.post("/api/night/boards", data=fields, files=plain).text
    )
    assert "Cem, Dee" in client.get("/standings").text
