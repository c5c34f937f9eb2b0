"""`scorecam teach` and `scorecam editions`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from scorecam import files
from scorecam.cli import flags, output
from scorecam.games.words import counted, listed
from scorecam.results import Status, UsageError

if TYPE_CHECKING:
    from scorecam.vision.teaching.storage import Edition

_MOST_PHOTOS = 3

_Name = Annotated[str, flags.argument("NAME", "The edition's name.")]
_Photos = Annotated[list[Path], flags.argument("PHOTO...", "Each with its true state beside it.")]
_File = Annotated[Path, flags.argument("FILE", "An edition's .npz file.")]

app = typer.Typer(help="List, copy and remove taught editions.", invoke_without_command=True)


def teach(name: _Name, photos: _Photos) -> None:
    """Learn your own edition from one to three photos, for use with --edition NAME."""
    from scorecam.pipeline import editions
    from scorecam.pipeline.teaching import with_state_beside

    if len(photos) > _MOST_PHOTOS:
        raise UsageError(f"teach takes up to {_MOST_PHOTOS} photos at a time")
    edition = editions.teach(name, [with_state_beside(photo) for photo in photos])
    print(_summary(edition))
    if missing := editions.lacking(edition):
        output.complain(f"no piece shows {listed(missing, 'or')} yet; teach it a photo that does")
        raise typer.Exit(Status.CHECK.exit_status)
    tested, before, after = edition.accuracy
    print(f"Read right, of {tested} pieces that were each held out of a trial fit:")
    print(f"  before  {before:>4}  {before / tested:.0%}")
    print(f"  after   {after:>4}  {after / tested:.0%}")
    print(
        f"Use it with --edition {edition.name}"
        if edition.heads
        else "Teaching does not help, so the shipped model stays in use."
    )


def _summary(edition: "Edition") -> str:
    photos = counted(len(set(edition.photos)), "photo")
    model = "taught" if edition.heads else "shipped"
    return f"{edition.name}: {edition.game}, {photos}, {model} model"


@app.callback()
def _list_by_default(context: typer.Context) -> None:
    if context.invoked_subcommand is None:
        list_()


@app.command("list")
def list_() -> None:
    """Show the editions on this machine."""
    from scorecam.vision.teaching import storage

    for name in storage.names():
        try:
            print(_summary(storage.load(storage.path(name))))
        except UsageError as error:
            output.complain(str(error))
    output.complain(f"{counted(len(storage.names()), 'edition')} in {storage.folder()}")


@app.command()
def export(name: _Name, file: _File) -> None:
    """Copy an edition into a file, to take to another machine."""
    from scorecam.vision.teaching import storage

    source = storage.existing(name)
    if file.exists() and not _is_earlier_copy(file, source):
        raise UsageError(f"{file} exists, and is no earlier copy of {name}; choose another name")
    files.write(file, source.read_bytes())


def _is_earlier_copy(file: Path, source: Path) -> bool:
    """Whether the edition in `source` was taught every photo that this one was."""
    from scorecam.vision.teaching import storage

    taught = set(storage.load(source).photos)
    try:
        return set(storage.load(file).photos) <= taught
    except UsageError:
        return False


@app.command("import")
def import_(
    file: _File,
    name: Annotated[str | None, flags.option("--name", "NAME", "Else the file's.")] = None,
) -> None:
    """Add an edition that was exported elsewhere."""
    from scorecam.vision.teaching import storage

    edition, target = storage.load(file), storage.path(name or file.stem)
    if target.exists():
        raise UsageError(f"there is an edition {target.stem} already; choose another with --name")
    # Its heads are fitted anew from its crops when it is first used.
    storage.save(edition := replace(edition, name=target.stem, fitted_to=""))
    print(_summary(edition))


@app.command()
def remove(name: _Name) -> None:
    """Delete an edition."""
    from scorecam.vision.teaching import storage

    storage.existing(name).unlink()
