"""Where the lines of captions and titles break."""

import pytest

from pcadesk.base.wide_text import width_in_letters
from pcadesk.figure.text import Font

FONT = Font(1.0, lambda text, size: size * width_in_letters(text))
CAPTION = "椭圆：各组 95% 的数据（不含“离群样本”），并以 PERMANOVA 检验。虚线为控制限、均值和中位数。"


@pytest.mark.parametrize("room", range(16, 60))
def test_chinese_fills_its_lines_and_keeps_punctuation_and_latin_words_whole(room):
    lines = FONT.wrapped(CAPTION, room)
    assert "".join(lines).replace(" ", "") == CAPTION.replace(" ", "")
    assert all(room - 12 <= FONT.width(line) <= room for line in lines[:-1])
    assert not any(line[0] in "：”），。、%" or line[-1] in "（“" for line in lines)
    assert any("PERMANOVA" in line for line in lines)


def test_english_breaks_at_spaces_and_within_a_word_that_is_too_long():
    assert FONT.wrapped("one two three abcdefghijkl", 8) == ["one two", "three", "abcdefgh", "ijkl"]
