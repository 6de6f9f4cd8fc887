"""What a project saves in words is worded anew, so that it opens alike in every language."""

import pytest

from pcadesk.notices import Notice
from pcadesk.project.archive.sources import NoticeEntry, _notice


def test_a_notice_that_was_saved_in_another_language_keeps_its_id_and_its_button():
    notice = _notice(NoticeEntry("later_sheet", "已读取工作表“B”。", {"sheet": "B"}))
    assert notice == Notice("later_sheet", {"sheet": "B"})
    assert notice.wording.remedy == "import_options"


@pytest.mark.parametrize(("notice_id", "params"), [("future", {}), ("later_sheet", {"page": "B"})])
def test_a_notice_that_cannot_be_worded_shows_its_saved_sentence(notice_id, params):
    assert str(_notice(NoticeEntry(notice_id, "As it was.", params))) == "As it was."
