from PIL import Image

import scorecam


def test_one_board_photographed_for_two_players_is_asked_about(samples, tmp_path):
    photo, again = samples / "tournament/1/anna.jpg", tmp_path / "again.jpg"
    Image.open(photo).rotate(180).save(again, quality=92)
    result = scorecam.score({"Anna": photo, "Ben": again, "Cem": photo.with_stem("cem")})
    asked = {
        e.name: [p.message for p in e.problems if p.code == "same-board"] for e in result.entries
    }
    assert asked == {
        "Anna": ["this is the same board as Ben"],
        "Ben": ["this is the same board as Anna"],
        "Cem": [],
    }
    assert [entry.status for entry in result.entries] == ["check", "check", "ok"]


def test_typed_boards_may_be_alike(easy):
    assert scorecam.score({"Anna": easy, "Ben": easy}).status == "ok"
