import pickle

import pytest
from babel.messages import Catalog

from pcadesk.base import translation
from pcadesk.base.translation import keyword, shown, tr, tr_as, tr_count
from tests.translation import catalogues
from tests.translation.unmarked import unmarked


@pytest.fixture
def _polish(tmp_path, monkeypatch):
    """Another language is one file. This one has three plural forms."""
    polish = Catalog("pl")
    polish.add("Share of {name}", "Udział {name}")
    polish.add("Scale", "Skala", context="of a questionnaire")
    polish.add(("{count} row", "{count} rows"), ("{count} wiersz", "{count} wiersze", "{count} wierszy"))
    path = catalogues.compiled_path(tmp_path / "pl.po")
    path.parent.mkdir(parents=True)
    path.write_bytes(catalogues.compiled(polish))
    monkeypatch.setattr(translation, "asset", lambda _: tmp_path)
    monkeypatch.setenv(translation.VARIABLE, "pl_PL")
    translation.catalogue.cache_clear()
    yield
    translation.catalogue.cache_clear()


@pytest.mark.usefixtures("_polish")
def test_a_catalogue_gives_its_own_words_and_plural_forms():
    rows = [tr_count("{count} row", "{count} rows", count) for count in (1, 3, 5)]
    assert rows == ["1 wiersz", "3 wiersze", "5 wierszy"]
    assert tr("Share of {name}", name="{Zn}") == "Udział {Zn}"
    assert (tr_as("of a questionnaire", "Scale"), tr("Scale")) == ("Skala", "Scale")
    assert translation.language() == "pl"


@pytest.mark.usefixtures("_polish")
def test_a_keyword_is_translated_only_where_it_is_shown():
    heading = pickle.loads(pickle.dumps(keyword("Share of {name}", name="Zn")))
    assert (heading, shown(heading), shown("Share of Zn")) == ("Share of Zn", "Udział Zn", "Share of Zn")


def test_the_search_for_unmarked_text_finds_sentences_and_passes_over_ids(tmp_path):
    (path := tmp_path / "module.py").write_text(
        '"""A module."""\n'
        'a = tr("The file is empty."), "scree_plot", tr("No {what}.", what="Rows")\n'
        'b = f"{a} rows were left out", "Liberation Sans"\n'
        'c = "Liberation Sans"  # not shown\n'
    )
    assert unmarked(path) == [(2, "Rows"), (3, "{} rows were left out"), (3, "Liberation Sans")]
