import numpy as np
import pytest

from pcadesk.base.errors import PcadeskError
from pcadesk.data.annotations import described
from pcadesk.data.answers.scale import Scale, answers_in, with_scales
from pcadesk.data.answers.survey import with_answers_scored
from pcadesk.data.guessing.roles import guess_roles
from pcadesk.data.roles import Role
from pcadesk.data.source import ReadOptions
from pcadesk.data.table import Table
from pcadesk.data.table_notices import table_notices
from pcadesk.formats.read import read_pasted

AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


def drawn(answers, seed, rows=80):
    return [answers[place] for place in np.random.default_rng(seed).integers(len(answers), size=rows)]


def items(answers, count=4, stem="Q", rows=80):
    return {f"{stem}{n + 1}": drawn(answers, [n, ord(stem[0])], rows) for n in range(count)}


def opened(columns, given=None):
    lines = ["\t".join(map(str, row)) for row in [list(columns), *zip(*columns.values(), strict=True)]]
    return with_answers_scored(read_pasted("\n".join(lines), ReadOptions(header_row=1)), given)


def scores(table, name, cells):
    """What each of the `cells` that the column was made from has become."""
    values = table.numbers(table.names.index(name)).tolist()
    return {cell: None if np.isnan(value) else value for cell, value in zip(cells, values, strict=True)}


def roles_of(table):
    roles = guess_roles(table)
    return {name: roles.of(table, column) for column, name in enumerate(table.names)}


def notices(table):
    return {notice.id: str(notice) for notice in table_notices(table, guess_roles(table))}


@pytest.mark.parametrize(
    "scale",
    [
        "Strongly disagree|Disagree|Somewhat disagree|Neither agree nor disagree|Somewhat agree|"
        "Agree|Strongly agree",
        "Very dissatisfied|Dissatisfied|Satisfied|Very satisfied",
        "Strongly Disagree|Disagree|Not sure|Agree|Strongly Agree",
        "Never|Rarely|Sometimes|Often|Always",
        "Never|Almost never|Sometimes|Fairly often|Very often",
        "Never helps|Rarely helps|Sometimes helps|Always helps",
        "Not at all|A little bit|Moderately|Quite a bit|Extremely",
        "Not at all|Several days|More than half the days|Nearly every day",
        "Never|Less than once a month|Monthly|2-3 times a month|Once a week|Several times a week|Daily",
        "Not at all crunchy|Slightly crunchy|Moderately crunchy|Very crunchy|Extremely crunchy",
        "Very unhelpful|Unhelpful|Helpful|Very helpful",
        "None|Mild|Moderate|Severe|Very severe",
        "Poor|Fair|Good|Very good|Excellent",
        "Much worse|Somewhat worse|About the same|Somewhat better|Much better",
        "Definitely not|Probably not|Might or might not|Probably yes|Definitely yes",
        "1 - Never|2 - Now and then|3 - Most weeks|4 - All along",
        "1 (bitter)|2|3|4|5 (sweet)",
        "Hate it (1)|Put up with it (2)|Love it (3)",
        "Strongly disagree|2|3|4|Strongly agree",
        "非常不同意|不同意|一般|同意|非常同意",
        "很不满意|不太满意|一般|比较满意|非常满意",
        "完全不符合|比较不符合|不确定|比较符合|完全符合",
        "E.从不|D.很少|C.有时|B.经常|A.总是",
        "全くそう思わない|あまりそう思わない|どちらともいえない|ややそう思う|とてもそう思う",
        "전혀 그렇지 않다|그렇지 않다|보통이다|그렇다|매우 그렇다",
        "Totalmente en desacuerdo|En desacuerdo|Ni de acuerdo ni en desacuerdo|De acuerdo|"
        "Totalmente de acuerdo",
        "Nada|Poco|Algo|Bastante|Mucho",
        "Discordo totalmente|Discordo parcialmente|Indiferente|Concordo parcialmente|Concordo totalmente",
        "Pas du tout d'accord|Plutôt pas d'accord|Plutôt d'accord|Tout à fait d’accord",
        "Stimme überhaupt nicht zu|Stimme eher nicht zu|Teils/teils|Stimme eher zu|Stimme voll und ganz zu",
        "Helemaal oneens|Oneens|Neutraal|Eens|Helemaal eens",
        "Совершенно не согласен|Скорее не согласен|Затрудняюсь ответить|Скорее согласен|Полностью согласен",
        "Sangat Tidak Setuju|Tidak Setuju|Kurang Setuju|Setuju|Sangat Setuju",
        "Kesinlikle Katılmıyorum|Katılmıyorum|Kararsızım|Katılıyorum|KESİNLİKLE KATILIYORUM",
    ],
)
def test_the_answers_of_a_scale_are_scored_from_low_to_high(scale):
    answers = scale.split("|")
    columns = items(answers)
    table = opened(columns)
    assert scores(table, "Q2", columns["Q2"]) == {answer: n for n, answer in enumerate(answers, 1)}
    assert set(roles_of(table).values()) == {Role.VARIABLE}
    assert list(notices(table)) == ["scored_answers"]


def test_the_notice_shows_the_scale():
    assert notices(opened(items(["Never", "Often", "Always"])))["scored_answers"] == (
        "The answers in 4 columns count as scores: Never = 1, Often = 2, Always = 3."
    )


@pytest.mark.parametrize("other", ["Don't know", "N/A", "Not applicable (8)", "Not sure", "不知道", ""])
def test_no_answer_is_missing_and_no_stray_word(other):
    columns = items([*AGREEMENT, other])
    table = opened(columns)
    assert scores(table, "Q1", columns["Q1"]) == dict(
        zip([*AGREEMENT, other], [1, 2, 3, 4, 5, None], strict=True)
    )
    assert list(notices(table)) == ["scored_answers"]


def test_an_item_keeps_the_scale_of_its_block_whatever_it_never_got():
    sparse = ["Strongly disagree", "agree ", *["Strongly agree"] * 78]
    table = opened(items(AGREEMENT) | {"Q5": sparse})
    assert scores(table, "Q5", sparse) == {"Strongly disagree": 1, "agree ": 4, "Strongly agree": 5}


def test_a_point_that_nobody_chose_keeps_its_place():
    columns = items([answer for answer in AGREEMENT if answer != "Disagree"])
    assert sorted(scores(opened(columns), "Q1", columns["Q1"]).values()) == [1, 3, 4, 5]


def test_five_points_and_seven_points_stay_two_scales():
    columns = items(AGREEMENT) | items([*AGREEMENT, "Somewhat agree", "Somewhat disagree"], stem="R")
    table = opened(columns)
    assert [scores(table, name, columns[name])["Agree"] for name in ("Q1", "R1")] == [4, 6]


def test_a_slip_is_reported_and_does_not_spoil_the_scale():
    columns = items(AGREEMENT)
    columns["Q1"][3] = "Agreee with it"
    assert "“Agreee with it”" in notices(opened(columns))["stray_words"]


def test_yes_and_no_are_scored_only_where_they_are_the_survey():
    columns = items(["Yes", "No"], 6)
    assert scores(opened(columns), "Q1", columns["Q1"]) == {"No": 0, "Yes": 1}
    assert roles_of(opened(items(["Yes", "No"], 20) | items(AGREEMENT, stem="R")))["Q1"] is Role.GROUP


def test_the_levels_of_an_experiment_stay_groups():
    doses = {name: drawn(["Low", "Medium", "High"], ord(name)) for name in "NPK"}
    measured = {name: np.random.default_rng(n).random(80) for n, name in enumerate("abcde")}
    assert not opened(doses | measured).value_labels


def test_answers_with_no_known_order_stay_text_until_it_is_given():
    columns = items(["Cold", "Mild", "Warm"])
    assert "“Q1” and 3 more are not in the fit" in notices(opened(columns))["unordered_answers"]
    assert scores(opened(columns, "cold|Mild|Warm"), "Q1", columns["Q1"]) == {"Cold": 1, "Mild": 2, "Warm": 3}
    given = opened(columns, "Cold=-1|Warm=1|Mild=")
    assert scores(given, "Q1", columns["Q1"]) == {"Cold": -1, "Mild": None, "Warm": 1}


@pytest.mark.parametrize("given", ["Cold", "Cold||Warm", "Cold|cold|Warm", "Red|Green", "Cold|Warm"])
def test_a_scale_that_fits_no_column_is_refused(given):
    with pytest.raises(PcadeskError, match="answers"):
        opened(items(["Cold", "Mild", "Warm"]), given)


def test_the_guess_can_be_turned_off():
    assert not with_answers_scored(Table.of(items(AGREEMENT)), "none").is_number.any()


def test_answers_that_were_given_one_score_can_be_parted_again():
    columns = items(AGREEMENT)
    merged = with_scales(
        opened(columns), {0: Scale.of(dict(zip(AGREEMENT, [0, 0, None, 1, 1], strict=True)))}
    )
    assert scores(merged, "Q1", columns["Q1"]) == dict(zip(AGREEMENT, [0, 0, None, 1, 1], strict=True))
    assert list(notices(merged)) == ["scored_answers"]
    assert answers_in(merged, 0).tolist() == with_scales(merged, {0: None}).texts(0).tolist() == columns["Q1"]


def test_who_answered_and_when_stays_out_of_the_fit():
    rng, ratings = np.random.default_rng(0), items([1, 2, 3, 4, 5], 6)
    total = sum(np.array(ratings[name]) for name in ("Q1", "Q2", "Q3")) + 6 - np.array(ratings["Q5"])
    others = {
        "What is your age?": rng.integers(18, 70, 80),
        "education": drawn([1, 2, 3, 4, 5], 9),
        "Duration (s)": rng.integers(60, 900, 80),
        "WB": total,
        "People of my age like it": drawn([1, 2, 3, 4, 5], 10),
        "Hours of sleep": rng.normal(7, 1, 80).round(1),
    }
    roles = roles_of(opened(ratings | others))
    assert [roles[name] for name in others] == [
        *(Role.SUPPLEMENTARY, Role.GROUP, Role.IGNORED, Role.SUPPLEMENTARY, Role.VARIABLE, Role.VARIABLE)
    ]


def test_age_is_a_measurement_outside_a_survey():
    measured = {
        name: np.random.default_rng(n).random(80) for n, name in enumerate(["Age", "Income", "x1", "x2"])
    }
    assert set(roles_of(opened(measured | items([1, 2, 3], 2))).values()) == {Role.VARIABLE}


@pytest.mark.parametrize(
    "records",
    [
        ["Start time", "Completion time", "Total points"],
        ["Date submitted", "Last page", "Start language", "Seed"],
        ["提交答卷时间", "所用时间", "来自IP", "总分"],
    ],
)
def test_a_forms_own_records_are_no_items(records):
    ratings = items([1, 2, 3, 4, 5], 3)
    total = np.sum(list(ratings.values()), axis=0)
    roles = roles_of(opened({name: 7 * total + n for n, name in enumerate(records)} | ratings))
    assert [name for name, role in roles.items() if role is Role.VARIABLE] == list(ratings)


def test_the_question_behind_a_numbered_name_shows_a_background_variable():
    table = described(opened(items([1, 2, 3, 4, 5], 7)), ["What is your gender?", *["Is it tasty?"] * 6])
    assert list(roles_of(table).values()) == [Role.GROUP, *[Role.VARIABLE] * 6]


def test_a_lone_measurement_beside_many_items_is_supplementary_but_an_item_with_a_slip_is_not():
    ratings = items([1, 2, 3, 4, 5], 10)
    ratings["Q10"][0] = 44
    roles = roles_of(opened({"KEY": drawn(range(200), 1)} | ratings))
    assert list(roles.values()) == [Role.SUPPLEMENTARY, *[Role.VARIABLE] * 10]


def test_one_item_with_an_unknown_answer_is_not_dropped_in_silence():
    table = opened(items(AGREEMENT) | {"Q5": drawn([*AGREEMENT, "It depends"], 5)})
    assert notices(table)["unordered_answers"].startswith("“Q5” is not in the fit")
