"""Names come out as they were typed, in Unicode and in the code pages of Windows."""

import pytest

from pcadesk.base.assets import asset
from pcadesk.base.errors import PcadeskError
from pcadesk.data.source import ReadOptions
from pcadesk.formats.read import read_table
from tests.formats.reading import notice_ids

NAMES = [
    ("cp1252", "en_GB", "T(°C) µg/L m³ Cost£"),
    ("cp1252", "it_IT", "Località Densità Matière Año Größe Tørstof Concentração"),
    ("cp1250", "pl_PL", "Wapń Długość Šířka Průměr"),
    ("cp1251", "ru_RU", "Цинк Жир Образец"),
    ("cp1253", "el_GR", "Μήκος Βάρος"),
    ("cp1254", "tr_TR", "Ağırlık Yağ"),
    ("cp936", "zh_CN", "水分 样品 脂肪 茶多酚"),
    ("cp950", "zh_TW", "水分 脂肪 產地"),
    ("cp932", "ja_JP", "水分 サンプル 長さ サンプルのたんぱく"),
    ("cp949", "ko_KR", "칼슘 품종 수분"),
]


@pytest.fixture
def saved(tmp_path):
    def save(name, encoding):
        text = f"Fe;{name};Zn\r\n" + "".join(f"{row},5;{row * row};7,{row}\r\n" for row in range(20))
        (path := tmp_path / "a.csv").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("on_windows", [True, False])
@pytest.mark.parametrize(("code_page", "language", "names"), NAMES)
def test_one_name_in_the_computers_own_code_page(saved, computer, on_windows, code_page, language, names):
    computer(*((code_page, "C") if on_windows else ("UTF-8", f"{language}.UTF-8")))
    assert [read_table(saved(name, code_page)).names[1] for name in names.split()] == names.split()


@pytest.mark.parametrize("own", ["cp1252", "cp1251", "cp936", "UTF-8"])
@pytest.mark.parametrize("encoding", ["utf_8", "utf_8_sig", "utf_16", "utf_16_le"])
def test_unicode_is_read_on_every_computer(saved, computer, own, encoding):
    computer(own, "C")
    for name in ("é", "水分", "✅ δ¹³C ‰ Δ¹⁷O", "上 不"):
        table = read_table(saved(name, encoding))
        assert (table.names, notice_ids(table)) == (("Fe", name, "Zn"), [])


@pytest.mark.parametrize(
    ("own", "encoding", "name"),
    [
        ("cp1252", "gbk", "水分"),
        ("cp1252", "cp949", "단백질 함량"),
        ("cp936", "cp1252", "Matière"),
        ("cp936", "cp1251", "Цинк"),
        ("UTF-8", "cp1251", "Цинк"),
        *((own, "cp1252", name) for own in ("UTF-8", "cp936") for name in ("T(°C)", "m³/s", "µg/L")),
    ],
)
def test_a_file_from_abroad(saved, computer, own, encoding, name):
    computer(own, "C")
    assert read_table(saved(name, encoding)).names[1] == name


def test_a_guessed_code_page_has_a_notice_and_can_be_set(saved):
    path = saved("Matière grasse", "cp1252")
    assert notice_ids(read_table(path)) == ["guessed_encoding"]
    table = read_table(path, ReadOptions(encoding="cp1252"))
    assert (table.names[1], notice_ids(table)) == ("Matière grasse", [])
    for encoding in ("utf-8", "klingon"):
        with pytest.raises(PcadeskError, match=encoding):
            read_table(path, ReadOptions(encoding=encoding))


def test_a_start_of_plain_ascii_settles_no_encoding(tmp_path):
    path = asset("samples", "stream_water.csv")
    assert read_table(path).source.used.encoding is None
    header, *rows = path.read_text("ascii").splitlines()
    late = rows[0].replace("Forest", "Forêt dense é")
    (long := tmp_path / "late.csv").write_bytes("\n".join([header, *rows * 200, late]).encode("cp1252"))
    table = read_table(long)
    assert table.text(table.n_rows - 1, 1) == "Forêt dense é"
