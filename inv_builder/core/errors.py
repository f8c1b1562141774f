"""The one kind of failure that users see, and the limits that cause some of them."""

MAX_FILE_BYTES = 512 * 2**20
MAX_ARCHIVE_BYTES = 16 * 2**30
MAX_NESTING = 200
MAX_REDIRECTS = 10
MAX_FETCHES = 100_000


class InvBuilderError(Exception):
    """A failure whose message names the file, the cause and the next step."""


def too_large(name: str) -> InvBuilderError:
    return InvBuilderError(
        f"{name}: larger than the limit of {MAX_FILE_BYTES // 2**20} MiB for one file. "
        "Check that this is the right file; if it is an archive, download it and give its path."
    )


def too_deep(name: str) -> InvBuilderError:
    return InvBuilderError(
        f"{name}: nested deeper than the limit of {MAX_NESTING} levels, which no generator writes. "
        "Check that this is the right file."
    )


def damaged_stream(name: str) -> InvBuilderError:
    return InvBuilderError(f"{name}: the compressed data is cut short or damaged. Get a complete copy of the file.")


def missing_index(name: str, named_by: str) -> InvBuilderError:
    return InvBuilderError(
        f"{name}: missing, though {named_by} names it, and no other index covers it. "
        "Restore the file, or convert the project's tag file."
    )
