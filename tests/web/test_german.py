"""Whatever the page can say, it can say in German."""

import re
from pathlib import Path

import scorecam

PACKAGE = Path(scorecam.__file__).parent
STATIC = PACKAGE / "web" / "static"


def german(table):
    source = (STATIC / "german.js").read_text(encoding="utf-8")
    body = source.partition(f"const {table} = {{")[2].partition("\n};")[0]
    return dict(re.findall(r'^  "(.*)": "(.*)",$', body, re.MULTILINE))


def found(pattern, paths):
    return {
        text for path in paths for text in re.findall(pattern, path.read_text(encoding="utf-8"))
    }


def test_every_text_has_a_translation_with_the_same_blanks():
    texts = german("TEXTS")
    assert found(r'\bt\("(.*?)"', STATIC.glob("*.js")) == texts.keys()
    for english, translated in texts.items():
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", translated))


def test_every_problem_has_a_translation():
    codes = found(
        r'(?:Problem|Refusal\w+|ConflictError|NotFoundError)\(\s*"([a-z-]+)"', PACKAGE.rglob("*.py")
    )
    assert {"no-board", "illegal-line"} <= codes <= german("PROBLEMS").keys()
