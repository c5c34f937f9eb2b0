"""`scorecam teach` and `scorecam editions`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorecam import registry
from scorecam.cli import flags, output
from scorecam.core import files
from scorecam.core.language import spoken
from scorecam.core.results import Status, UsageError
from scorecam.core.words import counted, joined, listed, reason, say

if TYPE_CHECKING:
    from scorecam.vision.teaching.storage import Edition

_MOST_PHOTOS = 3

_Name = Annotated[str, flags.argument("NAME", say("The edition's name."))]
_Photos = Annotated[
    list[Path], flags.argument("PHOTO...", say("Each with its true state beside it."))
]
_File = Annotated[Path, flags.argument("FILE", say("An edition's .npz file."))]

app = typer.Typer(
    help=spoken(say("List, copy and remove taught editions.")), invoke_without_command=True
)


def teach(name: _Name, photos: _Photos) -> None:
    from scorecam.pipeline import editions
    from scorecam.pipeline.teaching import with_state_beside

    if len(photos) > _MOST_PHOTOS:
        raise UsageError(
            say("teach takes up to {most_photos} photos at a time", most_photos=_MOST_PHOTOS)
        )
    edition = editions.teach(name, [with_state_beside(photo) for photo in photos])
    print(_summary(edition))
    if missing := editions.lacking(edition):
        output.complain(
            say(
                "no piece shows {missing} yet; teach it a photo that does",
                missing=listed(missing, "or"),
            )
        )
        raise typer.Exit(Status.CHECK.exit_status)
    tested, before, after = edition.accuracy
    print(
        spoken(
            say(
                "Read right and without a doubt, "
                "of {tested} pieces that were each held out of a trial fit:",
                tested=tested,
            )
        )
    )
    for label, count in ((say("before"), before), (say("after"), after)):
        print(f"  {spoken(label):<8}{count:>4}  {count / tested:.0%}")
    unhelpful = say("Teaching does not help, so the shipped model stays in use.")
    print(
        spoken(
            say("Use it with --edition {edition}", edition=edition.name)
            if edition.heads
            else unhelpful
        )
    )


def _summary(edition: "Edition") -> str:
    photos = counted("{count} photo", "{count} photos", len(set(edition.photos)))
    model = say("taught model") if edition.heads else say("shipped model")
    return spoken(joined(": ", [edition.name, joined(", ", [edition.game, photos, model])]))


@app.callback()
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_()


@app.command("list", help=spoken(say("Show the editions on this machine.")))
def list_() -> None:
    from scorecam.vision.teaching import storage

    for name in storage.names():
        try:
            print(_summary(storage.load(storage.path(name))))
        except UsageError as error:
            output.complain(reason(error))
    output.complain(
        counted(
            "{count} edition in {folder}",
            "{count} editions in {folder}",
            len(storage.names()),
            folder=storage.folder(),
        )
    )


@app.command(help=spoken(say("Copy an edition into a file, to take to another machine.")))
def export(name: _Name, file: _File) -> None:
    from scorecam.vision.teaching import storage

    source = storage.existing(name)
    if file.exists() and not _is_earlier_copy(file, source):
        raise UsageError(
            say(
                "{file} exists, and is no earlier copy of {name}; choose another name",
                file=file,
                name=name,
            )
        )
    files.write(file, source.read_bytes())


def _is_earlier_copy(file: Path, source: Path) -> bool:
    """Whether the edition in `source` was taught every photo that this one was."""
    from scorecam.vision.teaching import storage

    taught = set(storage.load(source).photos)
    try:
        return set(storage.load(file).photos) <= taught
    except UsageError:
        return False


@app.command("import", help=spoken(say("Add an edition that was exported elsewhere.")))
def import_(
    file: _File,
    name: Annotated[str | None, flags.option("--name", "NAME", say("Else the file's."))] = None,
) -> None:
    from scorecam.vision.teaching import storage

    edition, target = storage.load(file), storage.path(name or file.stem)
    registry.named(edition.game)
    if target.exists():
        raise UsageError(
            say("there is an edition {stem} already; choose another with --name", stem=target.stem)
        )
    # Its heads are fitted anew from its crops when it is first used.
    storage.save(edition := replace(edition, name=target.stem, fitted_to=""))
    print(_summary(edition))


@app.command(help=spoken(say("Delete an edition.")))
def remove(name: _Name) -> None:
    from scorecam.vision.teaching import storage

    storage.existing(name).unlink()
