"""Writing a file so that no reader ever sees half of it."""

import os
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from inv_builder.core.errors import InvBuilderError

_PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8)  # seconds


def replace_file(path: Path, data: bytes) -> None:
    """Write a file in one step, or raise an error and leave it as it was."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a device or a pipe must not be replaced; a folder fails here
        else:
            _swap_in(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise InvBuilderError(
            f"{path}: cannot be written ({error.strerror}). Name a file in a folder that you can write to."
        ) from None


def write_to_standard_output(data: bytes) -> None:
    """Write bytes to standard output, or raise an error that says why not."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again at exit, and complain in its own words
        raise InvBuilderError(f"standard output: cannot be written ({error.strerror}). Name a file with -o.") from None


def _swap_in(path: Path, data: bytes) -> None:
    with draft_for(path, data) as draft:
        with suppress(FileNotFoundError):
            draft.chmod(path.stat().st_mode)
        for pause in _PAUSES:
            with suppress(PermissionError):  # on Windows, while another process has the file open
                draft.replace(path)
                return
            time.sleep(pause)
        draft.replace(path)


@contextmanager
def draft_for(path: Path, data: bytes) -> Iterator[Path]:
    """Write the data into a new file beside the path. That is deleted unless the caller moves it into place."""
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()
