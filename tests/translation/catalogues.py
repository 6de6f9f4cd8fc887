"""The messages that the source marks for translation, and the catalogues that translate them."""

import io
from string import Formatter

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from pcadesk.base.assets import asset
from pcadesk.base.translation import DOMAIN
from tests.places import TESTS

SOURCE = TESTS.parent / "pcadesk"
MARKERS = {
    "tr": None,
    "keyword": None,
    "tr_count": (1, 2),
    "tr_as": ((1, "c"), 2),
    "keyword_as": ((1, "c"), 2),
}


def marked(paths=None):
    """A catalogue of the messages in these files, or in all the source."""
    found = Catalog(project=DOMAIN)
    for path in sorted(paths or SOURCE.rglob("*.py")):
        for _, message, comments, context in extract_from_file("python", path, MARKERS, ["Translators:"]):
            place = path.relative_to(SOURCE).as_posix()
            found.add(message, locations=[(place, None)], auto_comments=comments, context=context)
    return found


def files():
    return sorted(asset("languages").glob("*.po"))


def read(path):
    with path.open("rb") as stream:
        return read_po(stream)


def compiled_path(path):
    return path.with_suffix("") / "LC_MESSAGES" / f"{DOMAIN}.mo"


def compiled(catalogue):
    write_mo(stream := io.BytesIO(), catalogue)
    return stream.getvalue()


def renew(path, messages):
    """Gives a catalogue the source's new messages, drops those that are gone, and compiles it."""
    catalogue = read(path)
    catalogue.update(messages, no_fuzzy_matching=True, update_creation_date=False)
    with path.open("wb") as stream:
        write_po(stream, catalogue, width=0, ignore_obsolete=True, include_lineno=False)
    compiled_path(path).parent.mkdir(parents=True, exist_ok=True)
    compiled_path(path).write_bytes(compiled(read(path)))


def forms(text):
    return text if isinstance(text, tuple | list) else (text,)


def fields(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def faults(message, own):
    """What is wrong with `own`, the translation of a message."""
    if not own or own.fuzzy or not all(forms(own.string)):
        yield "untranslated"
    elif any(fields(form) != fields(forms(message.id)[-1]) for form in forms(own.string)[-1:]):
        yield "other fields"
