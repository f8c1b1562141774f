"""Replacing a document, if nothing but its links would change by that."""

import os
import shutil
import stat

from inv_builder.adopt.project.documents import DocumentFile
from inv_builder.output import draft_for

CHANGED = "it has changed since it was read; run adopt again"


def holds(document: DocumentFile, text: str) -> bool:
    """Tell whether the document's file has this text now."""
    try:
        return document.path.read_bytes() == document.encoded(text)
    except OSError:
        return False


def hindrance(document: DocumentFile) -> str | None:
    """Return why the file cannot be replaced as it is, if it cannot."""
    try:
        status = document.path.stat()
    except OSError as error:
        return f"it cannot be read again ({error.strerror})"
    if not status.st_mode & stat.S_IWUSR:
        return "it is read-only"
    if status.st_nlink > 1:
        return "it has a second name, a hard link, which would keep the old text"
    return None if holds(document, document.text) else CHANGED


def save(document: DocumentFile, text: str) -> str | None:
    """Replace the file in one step, with its owner and its permissions. Return why that was not done, if it was not."""
    path = document.path.resolve()
    try:
        with draft_for(path, document.encoded(text)) as draft:
            if reason := hindrance(document):
                return reason
            old, new = path.stat(), draft.stat()
            if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
                try:
                    os.chown(draft, old.st_uid, old.st_gid)
                except PermissionError:
                    return "it belongs to another user or group"
            shutil.copystat(path, draft)
            os.utime(draft)  # or Sphinx would not read it again
            draft.replace(path)
    except OSError as error:
        return f"it cannot be written ({error.strerror})"
    return None
