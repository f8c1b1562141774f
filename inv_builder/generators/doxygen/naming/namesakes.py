"""Several entries with one name: which of those for one thing gets the name, and which are different things."""

from collections.abc import Callable

from msgspec.structs import replace

from inv_builder.core.addresses import page_of
from inv_builder.core.model import FUNCTIONS, MEMBERS, Kind, NamePath, Text, of_kind
from inv_builder.generators.doxygen.model.mentions import Mention
from inv_builder.spelling.parameters import normalise, unscoped_words

SOURCE_FILES = (".c", ".cc", ".cpp", ".cxx")


def documented_first(mentions: list[Mention], is_c: Callable[[Mention], bool]) -> list[Mention]:
    """Put the entry that has the text in the place of an empty one for the same thing, and bare names last.

    C has no overloads, so there a declaration and a definition may spell their parameters differently.
    """
    if all(mention.text is Text.SOME for mention in mentions):
        return mentions

    def key_of(mention: Mention) -> tuple[NamePath, Kind, tuple[str, ...]]:
        if mention.kind not in FUNCTIONS or is_c(mention):
            return mention.path, mention.kind, ()
        return mention.path, mention.kind, unscoped_words(normalise(mention.parameters or ""))

    names = {mention.path for mention in mentions if mention.text is Text.EMPTY}
    documented: dict[tuple[NamePath, Kind, tuple[str, ...]], Mention] = {}
    for mention in mentions:
        if mention.text is Text.SOME and mention.path in names:
            documented.setdefault(key_of(mention), mention)

    first = []
    empty = []
    bare = []
    for mention in mentions:
        if mention.text is Text.BARE:
            bare.append(mention)
        elif mention.text is Text.EMPTY and (twin := documented.get(key_of(mention))):
            first.append(replace(twin, parameters=mention.parameters or twin.parameters))
            empty.append(mention)
        else:
            first.append(mention)
    return first + empty + bare


def conflicts_in_source_files(mentions: list[Mention]) -> set[tuple[str, NamePath]]:
    """Return the globals that several source files each have for themselves, and that no header has.

    Each is given by its address and its name.
    """
    files = of_kind(mentions, Kind.FILE)
    if sum(file.name.endswith(SOURCE_FILES) for file in files) < 2:
        return set()
    listed_by: dict[str, set[Mention]] = {}
    for file in files:
        for address in (file.address, *file.members):
            listed_by.setdefault(address, set()).add(replace(file, members=()))

    namesakes: dict[tuple[NamePath, Kind], list[Mention]] = {}
    for mention in of_kind(mentions, *MEMBERS):
        if len(mention.path) == 1 and not mention.is_second_name:
            namesakes.setdefault((mention.path, mention.kind), []).append(mention)

    conflicts: set[tuple[str, NamePath]] = set()
    for (path, _), entries in namesakes.items():
        homes = {}  # by the address of each entry, the files that list it
        for entry in entries:
            homes[entry.address] = listed_by.get(entry.address) or listed_by.get(page_of(entry.address))
        if len(homes) < 2 or not all(map(_are_source_files, homes.values())):
            continue
        most_text = min(entry.text for entry in entries)
        addresses = {entry.address for entry in entries if entry.text is most_text}
        if len({frozenset(homes[address] or ()) for address in addresses}) > 1:
            conflicts.update((address, path) for address in addresses)
    return conflicts


def _are_source_files(files: set[Mention] | None) -> bool:
    return files is not None and all(file.name.endswith(SOURCE_FILES) for file in files)
