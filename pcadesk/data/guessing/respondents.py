"""The columns of a survey that are no items: who answered, the form's own records, and the scales' totals."""

import re
from collections import Counter
from collections.abc import Container, Iterator

import numpy as np

from pcadesk.base.arrays import Floats
from pcadesk.data.annotations import DESCRIPTION, annotation_names, annotations_of
from pcadesk.data.guessing import vocabulary
from pcadesk.data.guessing.batteries import Ranges, split_by_battery
from pcadesk.data.guessing.vocabulary import folded, is_question, tokens
from pcadesk.data.roles import Role
from pcadesk.data.table import Table

_ROWS, _MOST_COLUMNS = 1000, 3000  # that are looked at
_FEWEST_ITEMS = 5
_MOST_LEVELS = 8  # of a background variable that makes groups

_BACKGROUND = re.compile(
    folded(
        r"\b(?:age|how old|gender|sex|educ|edu|education|income|marital|ethnicity|race|nationality|occupation"
        r"|year ?of ?(?:birth|study|college|university|school)|(?:birth|school|study) ?year|yob|semester"
        r"|tenure|edad|sexo|género|escolaridad|ingresos"
        r"|idade|escolaridade|renda|estado civil|sexe|genre|revenu|alter|wie alt|geschlecht|bildung|età"
        r"|einkommen|sesso|leeftijd|geslacht|wiek|płeć|возраст|пол|образование|usia|umur|jenis kelamin"
        r"|pendidikan|angkatan|yaş|yaşınız|cinsiyet|cinsiyetiniz|tuổi|giới tính)\b"
        r"|性别|性別|年龄|年齡|年齢|年级|年級|学年|学历|學歷|教育程度|文化程度|职业|職業|收入|婚姻|专业|生活费|户籍|성별|연령|나이|학년"
    )
)
# What Qualtrics, SurveyMonkey, LimeSurvey, Google's and Microsoft's Forms and 问卷星 add to the answers.
_RECORD = re.compile(
    r"(?:start|end) ?(?:date|time)|(?:completion|last modified|interview) ?time|time ?stamp|recorded date"
    r"|date (?:submitted|started|last action|created|modified)|(?:id )?respon(?:se|dent) ?id|collector id"
    r"|submitdate.*|lastpage.*|datestamp.*|last page|letzte seite|ultima pagina|derniere page|seed seed"
    r"|zufallsgeneratorstartwert|ip ?address|ipaddr.*|duration in seconds|(?:total|group|question) time.*"
    r"|recipient (?:last name|first name|email)|external (?:data )?reference"
    r"|start language|startlanguage.*|semilla|zeitstempel|marca temporal|horodateur|carimbo de data hora"
    r"|location (?:latitude|longitude|accuracy)|distribution channel|user language|q (?:recaptcha|relevant).*"
    r"|.* (?:first click|last click|page submit|click count)|.*\b(?:consent|einwilligung|consentimiento)\b.*"
    r"|attention ?check.*|total points|(?:points|feedback) .{12,}"
    r"|提交答卷时间|所用时间|答题时长|来源|来源详情|来自ip"
)
# These are a form's records only beside ratings. Elsewhere they are measurements.
_TIMING = re.compile(
    r"(?:\w+ )?(?:duration|elapsed|elapse|time taken|time spent|progress|finished)(?: \w+)?|seed"
)
_TOTAL = re.compile(
    r"\b(?:total|tot|sum|mean|avg|average|score|summe|skor|jumlah)\b|总分|總分|得分|均分|均值|合计"
)


def is_background(name: str) -> bool:
    """`Age` and `What is your gender?`, but not `People of my age use it`."""
    text = " ".join(tokens(re.sub(r"(?<=\d)(?=[^\W\d])", " ", name)))  # Q04SEX
    if not (found := _BACKGROUND.search(text)):
        return False
    before, after = text[: found.start()], text[found.end() :]
    is_asked = re.search(
        r"\b(?:your|su|tu|sua|seu|votre|ihre?|dein|ваше?)( \w+){0,3} $|[您你]的?\w{0,4}$", before
    )
    is_own = bool(is_asked) and len(after) < (25 if after.isascii() else 6) and len(before) < 45
    return (
        is_own
        or found[0].startswith(("how old", "wie alt", "year"))  # not shown
        or len(re.sub(r"[\d ]", "", before + after)) <= (8 if text.isascii() else 2)
    )


def background_columns(table: Table) -> set[int]:
    """By their names, or by the questions behind names such as `Q3`."""
    texts = [table.names[:_MOST_COLUMNS]]
    if DESCRIPTION in (names := annotation_names(table)):
        texts.append(tuple(annotations_of(table).texts(names.index(DESCRIPTION)).tolist()[:_MOST_COLUMNS]))
    return {column for each in texts for column, text in enumerate(each) if is_background(text)}


def is_record(name: str) -> bool:
    return bool(_RECORD.fullmatch(" ".join(tokens(name))))


def records(table: Table) -> list[int]:
    """The columns that a form's program has added. One such name alone may be that of real data."""
    if sum(map(is_record, table.names[:30])) < 3:
        return []
    return [column for column, name in enumerate(table.names[:_MOST_COLUMNS]) if is_record(name)]


def count_ratings_and_measurements(table: Table, without: Container[int]) -> tuple[int, int]:
    """How many number columns could be items, and how many hold other numbers that could be variables."""
    columns = [c for c in np.flatnonzero(table.is_number)[:_MOST_COLUMNS].tolist() if c not in without]
    ranges = [_rated_range(table.numbers(c)) for c in columns if not _is_named_aside(table.names[c])]
    return sum(span is not None and span[1] - span[0] > 1 for span in ranges), ranges.count(None)


def survey_roles(table: Table, columns: list[int]) -> dict[int, tuple[Role, str]]:
    """Of the number `columns` that are no items. Nothing, unless names and values both show a survey."""
    if len(columns) > _MOST_COLUMNS or not (_is_form(table) or _has_ratings(table, columns)):
        return {}
    ranges = {column: _rated_range(table.numbers(column)) for column in columns}
    rated = [column for column, span in ranges.items() if span and not _is_named_aside(table.names[column])]
    is_survey = len(rated) >= 3 if _is_form(table) else _are_items(table, ranges, rated)
    return dict(_aside(table, ranges, rated)) if is_survey else {}


def _is_form(table: Table) -> bool:
    """Whether a form's program wrote the table: with its records, or with a timestamp before questions."""
    names = table.names[:30]
    return bool(records(table)) or (is_record(names[0]) and 2 * sum(map(is_question, names)) > len(names))


def _are_items(table: Table, ranges: Ranges, rated: list[int]) -> bool:
    """Items are numbered, are sentences, have their answers in words or share a scale, and are the most."""
    spans = [span for column in rated if (span := ranges[column])]
    ((low, top), _), *_ = Counter(spans).most_common(1) or [((0, 0), 0)]
    slack = top >= 7  # few use the ends of a long scale
    count = sum(abs(own[0] - low) <= slack and abs(own[1] - top) <= slack for own in spans)
    if low == 1 and top >= 4 and count >= max(8, 0.6 * len(ranges)):
        return True
    items = [
        column
        for column in rated
        if re.search(r"\d", name := table.names[column]) or is_question(name) or table.value_labels_of(column)
    ]
    others = [c for c, span in ranges.items() if not span and not _is_named_aside(table.names[c])]
    are_dummies = 2 * sum(np.ptp(ranges[column] or 0) <= 1 for column in items) > len(items)
    least = 0.8 * len(ranges) if are_dummies else len(others) * (1 if len(items) >= 10 else 2)
    return len(items) >= max(3 if table.value_labels else _FEWEST_ITEMS, least)


def _aside(table: Table, ranges: Ranges, items: list[int]) -> Iterator[tuple[int, tuple[Role, str]]]:
    background, strangers = background_columns(table), _strangers(table, ranges, items)
    for column, span in ranges.items():
        name, values = table.names[column], table.numbers(column)
        text = " ".join(tokens(name))
        is_status = name.endswith("_complete") and span and span[1] <= 2  # of each form, in REDCap
        if is_record(name) or is_status or (_TIMING.fullmatch(text) and (not span or span[1] <= 1)):
            yield column, (Role.IGNORED, "bookkeeping")
        elif column in background and not _is_enclosed(ranges, column):
            is_group = span and len(np.unique(values[~np.isnan(values)])) <= _MOST_LEVELS
            yield column, (Role.GROUP if is_group else Role.SUPPLEMENTARY, "background")
        elif not span and _is_total(table, column, items):
            yield column, (Role.SUPPLEMENTARY, "summary_column")
        elif column in strangers:
            yield column, (Role.SUPPLEMENTARY, "beside_items")


def _is_enclosed(ranges: Ranges, column: int) -> bool:
    """`Your income`, among other things that are rated on one scale, is rated too."""
    spans = [ranges.get(other) for other in range(column - 2, column + 3)]
    return len({span[1] for span in spans if span}) == 1 and all(span and span[1] > 3 for span in spans)


def _strangers(table: Table, ranges: Ranges, items: list[int]) -> list[int]:
    """Nothing, if the batteries are too small a part of the table to be its subject."""
    rated, others = split_by_battery(table, ranges, items)
    unexplained = sum(not _is_named_aside(table.names[column]) for column in others)
    return others if len(rated) >= max(8, unexplained / 1.5) else []


def _has_ratings(table: Table, columns: list[int]) -> bool:
    """A quick look, which spares a table of measurements the rest."""
    sample = columns[:: len(columns) // 20 + 1]
    return bool(table.value_labels) or 4 * sum(bool(_rated_range(table.numbers(c))) for c in sample) > len(
        sample
    )


def _is_named_aside(name: str) -> bool:
    is_total = bool(_TOTAL.search(" ".join(tokens(name)[-1:])))
    return is_record(name) or is_background(name) or vocabulary.names_id(name) or is_total


def _rated_range(values: Floats) -> tuple[float, float] | None:
    """The least and the greatest value, if all are the small whole numbers of a rating scale."""
    values = values[:_ROWS][~np.isnan(values[:_ROWS])]
    if not len(values) or values.min() < -5 or values.max() > 11 or np.any(values % 1):
        return None
    return float(values.min()), float(values.max())


def _is_total(table: Table, column: int, items: list[int]) -> bool:
    """Whether a column is named like a total and follows some items, or is exactly the total of some."""
    if np.mean(table.numbers(column)[:100] == 0) > 0.5:  # a rare species, of which there can be hundreds
        return False
    cells = np.column_stack([table.numbers(each)[:100] for each in (column, *items[:300])])
    cells = cells[np.isfinite(cells[:, 0])]
    if len(cells) < 5 or not np.ptp(cells[:, 0]):
        return False
    if not _TOTAL.search(" ".join(tokens(table.names[column]))):
        complete = cells[np.isfinite(cells).all(axis=1)]
        return _is_weighted_sum(complete) or _sums_a_run(complete)
    centred = np.nan_to_num(cells - np.nansum(cells, axis=0) / np.maximum(np.isfinite(cells).sum(axis=0), 1))
    lengths = np.linalg.norm(centred, axis=0)
    return bool(np.any(np.abs(centred[:, 0] @ centred[:, 1:]) > 0.4 * lengths[0] * lengths[1:]))


def _is_weighted_sum(rows: Floats) -> bool:
    """Whether the first column follows exactly from the others, as a total with reversed items does."""
    if len(rows) < rows.shape[1] + 10:
        return False
    centred = rows - rows.mean(axis=0)
    residuals = centred[:, 0] - centred[:, 1:] @ np.linalg.lstsq(centred[:, 1:], centred[:, 0], rcond=None)[0]
    return bool(residuals.var() < 0.002 * centred[:, 0].var())


def _sums_a_run(rows: Floats) -> bool:
    """Whether the first column is the sum or the mean of neighbouring others, as a subscale's score is."""
    values, cells = rows[:, 0], rows[:, 1:]
    if len(values) < 10:
        return False
    sums = np.column_stack([np.zeros(len(cells)), cells.cumsum(axis=1)])
    for length in range(2, min(cells.shape[1], 60) + 1):
        runs = sums[:, length:] - sums[:, :-length]
        if any((np.abs(form - values[:, None]) < 0.051).all(axis=0).any() for form in (runs, runs / length)):
            return True
    return False
