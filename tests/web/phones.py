"""A phone that calls the routes, and what a folder holds."""

import csv

from typer.testing import CliRunner

from scorecam.cli import app


class Phone:
    def __init__(self, client):
        self.client = client

    def ask(self, method, path, **options):
        answer = self.client.request(method, f"/api/night{path}", **options)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def night(self):
        return self.ask("GET", "")

    def start(self, game):
        return self.ask("POST", "/rounds", json={"game": game})["started"]

    def hand_in(self, round_, player, source):
        fields = {"round": round_, "player": player}
        if isinstance(source, str):
            return self.ask("POST", "/boards", data={**fields, "input": source})
        return self.ask("POST", "/boards", data=fields, files={"input": source.read_bytes()})

    def change(self, board, **change):
        where = {"file": board["file"], "part": board["part"]}
        return self.ask("PATCH", "/boards", params=where, json=change)

    def undo(self):
        return self.ask("POST", "/undo", json={"number": self.night()["undo"]["number"]})

    def totals(self):
        return {p["player"]: p["total"] for t in self.night()["standings"] for p in t["places"]}


def batch_totals(folder):
    out = folder.with_name("out")
    CliRunner().invoke(app, ["batch", str(folder), "--out", str(out), "--jobs", "1"])
    with (out / "standings.csv").open(encoding="utf-8-sig") as file:
        return {row["player"].lstrip("'"): int(row["total"]) for row in csv.DictReader(file)}


def contents(folder):
    paths = (p for p in folder.rglob("*") if p.is_file() and ".scorecam" not in p.parts)
    return {path: path.read_bytes() for path in paths}
