"""How long the site's History takes to open with many plays, against a tenth as many.

Usage: python -m benchmarks.history [--plays 2000] [--runs 15], after `make site`

The earlier nights are made up: each has five plays of four players, and its summary in its row, as
History leaves it. Tonight is a real night.
"""

import statistics
from collections import defaultdict
from pathlib import Path

import typer
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.visiting import Host, launched, until_ready

_FILL = """async (count) => {
    const nights = await site.module("nights.js");
    const names = ["Anna", "Ben", "Cem", "Dora", "Emil", "Fatma"];
    const titles = ["Take it Easy!", "IOTA", "Qwirkle", "13", "Kniffel", "Skyjo"];
    let seed = 1;
    const random = (below) => (seed = (seed * 48271) % 2147483647) % below;
    function play(night, n) {
        const [first, title] = [random(3), titles[random(titles.length)]];
        const scores = [0, 1, 2, 3].map(() => 60 + random(180));
        const rank = (own) => 1 + scores.filter((other) => other > own).length;
        const finishers = scores.map((score, seat) =>
            ({ player: names[first + seat], score, rank: rank(score) }));
        const winners = finishers.filter(({ rank }) => rank === 1).map(({ player }) => player);
        const time = new Date(1.5e12 + night * 6e8 + n * 2e6).toISOString().slice(0, 19);
        const about = { game: title, title, lowest_wins: false, round: `${n + 1}`, table: "" };
        return { id: crypto.randomUUID(), ...about, time, finishers, winners };
    }
    for (let night = 0; night < count / 5; night++) {
        const { id, revision } = await nights.store({}, [], [], 2e7);
        const plays = [0, 1, 2, 3, 4].map((n) => play(night, n));
        const summary = { name: "", players: names, open: 0, plays };
        await nights.label(id, { ...summary, revision, language: "en" });
    }
    (await site.module("storage.js")).shownNight.set((await nights.begin()).id);
}"""
_PLAY = """() => site.post("night/plays", {
    round: JSON.stringify({ game: "take-it-easy" }),
    boards: JSON.stringify(["Anna", "Ben"].map((player, n) =>
        ({ player, state: `ruling: total ${Date.now() % 200 + n}` }))),
})"""
_OPEN = """async () => {
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    async function show(page, part) {
        const start = performance.now();
        location.hash = page;
        while (!document.querySelector(part)) await new Promise((done) => setTimeout(done));
        await painted();
        return performance.now() - start;
    }
    const milliseconds = await show("history", ".records");
    await show("score", ".lens");
    return milliseconds;
}"""


def _phone(browser: Browser, host: Host, plays: int) -> Page:
    page = browser.new_context(viewport={"width": 390, "height": 844}, locale="en-GB").new_page()
    page.goto(host.address)
    until_ready(page)
    page.get_by_text("Ready for flight mode.", exact=True).wait_for(timeout=120_000)
    page.evaluate(_FILL, plays)
    return page


def main(plays: int = 2000, runs: int = 15) -> None:
    times: dict[str, dict[int, list[float]]] = defaultdict(lambda: defaultdict(list))
    with sync_playwright() as playwright:
        browser, host = launched(playwright), Host(Path("site"))
        phones = {count: _phone(browser, host, count) for count in (plays, plays // 10)}
        for count, page in [*phones.items()] * runs:
            page.evaluate(_PLAY)
            times["after a play was saved"][count].append(page.evaluate(_OPEN))
            times["with nothing new"][count].append(page.evaluate(_OPEN))
    for measure, own in times.items():
        many, few = map(statistics.median, own.values())
        print(f"{measure}: {many:.0f} ms against {few:.0f} ms, ratio {many / few:.2f}")


if __name__ == "__main__":
    typer.run(main)
