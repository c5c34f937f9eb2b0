"""Typed pads in one line, and the parts of a result that tests compare."""

import scorecam


def lines(text):
    return text.replace(" / ", "\n") + "\n"


def pad(*texts, **options):
    return scorecam.pad([lines(text) for text in texts], **options)


def down(*players):
    """Each player's numbers, with spaces between them, as a column. `_` is a blank."""
    rows = zip(*(player.split() for player in players), strict=True)
    return " / ".join(",".join(row).replace("_", "") for row in rows)


def totals(result):
    return [column.total for column in result.columns]


def codes(result):
    return [(problem.code, *problem.cells) for problem in result.problems]


def answered(texts, result, label, **options):
    """After the first answer that has these words."""
    answer = next(a for one in result.questions for a in one.answers if label in a.label)
    return pad(*texts, fixes=answer.fixes, **options | dict(filter(None, [answer.option])))
