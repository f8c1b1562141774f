"""The one kind of failure that users see, and the limits that cause some of them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from inv_builder.core.messages import safe, shortened

MAX_FILE_BYTES = 512 * 2**20
MAX_ARCHIVE_BYTES = 16 * 2**30
MAX_NESTING = 200
MAX_REDIRECTS = 10
MAX_FETCHES = 100_000

TRACEBACKS = "inv_builder.tracebacks"  # the logger that has those of our own faults, for -v


class InvBuilderError(Exception):
    """A failure whose message names the file, the cause and the next step."""

    def __init__(self, *args: object, may_pass: bool = False) -> None:
        parts = [safe(part) if isinstance(part, str) else part for part in args]
        super().__init__(*parts)
        self.may_pass = may_pass  # whether the same attempt may succeed later


class FetchError(InvBuilderError):
    """One file could not be had from a server, which may still give the others."""


class SiteChangedError(InvBuilderError):
    """A new build of the site was published while it was read."""


class ReadingFault(NamedTuple):
    """Why one file could not be read. It is plain data, so it can come from another process."""

    message: str  # names the file and the cause
    traceback: str = ""  # only if the fault is our own

    @classmethod
    def of(cls, error: Exception, name: str) -> "ReadingFault":
        """Describe an error that was raised while a file was read. One that is not about that file is raised again."""
        if isinstance(error, FetchError | MemoryError) or (isinstance(error, InvBuilderError) and error.may_pass):
            raise error
        if isinstance(error, InvBuilderError):
            return cls(str(error))
        from traceback import format_exception  # slow to import

        cause = shortened(f"{type(error).__name__}: {error}", 100)
        step = "Please report this with the traceback that -v shows."
        message = f"{name}: could not be read, by a fault of inv-builder ({cause}). {step}"
        return cls(message, "".join(format_exception(error)))

    def log_traceback(self) -> None:
        """Hand the traceback to whoever has asked for details."""
        import logging  # slow to import

        logging.getLogger(TRACEBACKS).debug("%s", safe(self.traceback))


def site_changed(name: str) -> SiteChangedError:
    """Return the error for a file that is from a later build of the site."""
    return SiteChangedError(
        f"{name}: is from another build of the site than the files before it, on a second attempt too. "
        "Try again when the site's deployment has ended.",
        may_pass=True,
    )


def too_large(name: str) -> InvBuilderError:
    """Return the error for a file above the size limit."""
    return InvBuilderError(
        f"{name}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB for one file. "
        "Check that this is the right file; if it is an archive, download it and give its path."
    )


def too_deep(name: str) -> InvBuilderError:
    """Return the error for a file above the limit of nesting."""
    return InvBuilderError(
        f"{name}: nested deeper than the limit of {MAX_NESTING} levels, which no generator writes. "
        "Check that this is the right file."
    )


def damaged_stream(name: str) -> InvBuilderError:
    """Return the error for a file that cannot be decompressed."""
    return InvBuilderError(f"{name}: the compressed data is cut short or damaged. Get a complete copy of the file.")


class MissingIndexError(InvBuilderError):
    """A site lacks an index. That costs no name if all its pages are read."""

    def __init__(self, name: str, named_by: str) -> None:
        self.name = name
        self.cause = f"{name}: missing, though {named_by} names it"
        step = 'Restore the file. With --complete, or "complete": True in conf.py, the pages are read in its place.'
        super().__init__(f"{self.cause}. {step}")


@contextmanager
def failing_clearly(name: str) -> Iterator[None]:
    """Turn a lack of memory, or a fault of our own that no one file explains, into an error about the source."""
    try:
        yield
    except InvBuilderError:
        raise
    except MemoryError:
        raise InvBuilderError(
            f"{name}: too large for the memory that this process may use. "
            "Check that this is the right file, or convert it where there is more memory."
        ) from None
    except Exception as error:
        fault = ReadingFault.of(error, name)
        fault.log_traceback()
        raise InvBuilderError(fault.message) from error


def wrong_reply(url: str, wanted: str, found: str) -> FetchError:
    """Return the error for a server that sent something else. ``wanted`` and ``found`` describe the two."""
    return FetchError(
        f"{url}: the server sent {found}, and not {wanted}. "
        "If the host wants a login or keeps robots out, give credentials or convert a downloaded copy.",
        may_pass=True,
    )
