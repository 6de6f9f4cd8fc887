"""After changing a message, run `python -m tests.translation`, translate what is new, and run it again."""

import pytest

from tests.translation import catalogues
from tests.translation.unmarked import everywhere


def test_no_text_in_the_source_is_unmarked():
    assert everywhere() == []


@pytest.mark.parametrize("path", catalogues.files(), ids=lambda path: path.stem)
def test_every_message_is_translated_with_its_fields_and_compiled(path):
    catalogue = catalogues.read(path)
    messages = [message for message in catalogues.marked() if message.id]
    faults = [
        (fault, message.id)
        for message in messages
        for fault in catalogues.faults(message, catalogue.get(message.id, message.context))
    ]
    assert faults == []
    assert len(catalogue) == len(messages)
    assert catalogues.compiled_path(path).read_bytes() == catalogues.compiled(catalogue)
