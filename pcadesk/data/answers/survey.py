"""Scores the answers of a table that has just been read, if it is a survey or the user gave a scale."""

import numpy as np

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.data.answers.blocks import MOST_ANSWERS, Block, blocks_of
from pcadesk.data.answers.lexicon import answer_key
from pcadesk.data.answers.scale import Scale, answers_in, is_scored, with_scales
from pcadesk.data.categorical import Categorical, Kind
from pcadesk.data.guessing import respondents
from pcadesk.data.guessing.vocabulary import is_question
from pcadesk.data.table import Table

OFF = "none"
_FEWEST_ITEMS, _FEWEST_YES_OR_NO = 3, 5
_MOST_NOTICED = 400  # text columns that are searched for a block with no known order
_MOST_COLUMNS = 3000  # of answers; a table with more is of genotypes or the like


def with_answers_scored(table: Table, given: str | None = None) -> Table:
    """`given` has a scale on each line, as `Scale.parse` reads it. A line `none` turns the guess off."""
    lines = [line.strip() for line in (given or "").splitlines() if line.strip()]
    for line in lines:
        table = table if line == OFF else _with_given_scale(table, line)
    if OFF in lines:
        return table
    blocks = _item_blocks(table)
    return with_scales(table, {column: block.scale for block in blocks for column in block.columns})


def unordered_blocks(table: Table) -> list[Block]:
    """The runs of neighbouring text columns with the same few answers, whose order the user may know.

    One column is enough if it has the answers of a scale in the table, and some other.
    """
    texts = np.flatnonzero(~table.is_number)[:_MOST_NOTICED].tolist()
    columns = [column for column in texts if _has_few_answers(table, column)]
    if (len(columns) < _FEWEST_ITEMS and not table.value_labels) or table.n_rows < 10:
        return []
    runs: list[Block] = []
    for block in (_sampled(table, column) for column in columns):
        if runs and runs[-1].columns[-1] + 1 == block.columns[0] and _are_alike(runs[-1], block):
            block = runs.pop() + block
        runs.append(block)
    known = {answer_key(word) for labels in set(table.value_labels.values()) for word, _ in labels}
    return [
        run
        for run in runs
        if len(run.columns) >= _FEWEST_ITEMS or (len(known & run.counts.keys()) >= 3 and not run.scores)
        if 3 <= len(run.counts) <= 9 and not run.is_yes_or_no
        if max(map(len, run.counts)) > 2 or not "".join(run.counts).isascii()  # no genotypes
    ]


def _sampled(table: Table, column: int) -> Block:
    """For a first look, which must not cost the reading of a long data frame's text."""
    return Block.of(column, table.texts(column).representative())


def _are_alike(one: Block, other: Block) -> bool:
    return 3 * len(one.counts.keys() & other.counts.keys()) >= 2 * len(one.counts | other.counts)


def _with_given_scale(table: Table, text: str) -> Table:
    """For the columns of which it knows every answer but a rare slip."""
    scale = Scale.parse(text)
    columns = [c for c in range(table.n_columns) if _has_words(table, c) and _follows(table, c, scale)]
    if not columns:
        raise PcadeskError(
            tr("No column has just the answers “{text}”. “pcadesk inspect” lists its first cells.", text=text)
        )
    return with_scales(table, dict.fromkeys(columns, scale))


def _follows(table: Table, column: int, scale: Scale) -> bool:
    answers = answers_in(table, column).trimmed()
    if len(answers.levels) > MOST_ANSWERS + len(scale.labels):
        return False
    scores, kinds = scale.scores(answers.levels)
    is_labelled = np.isin(scores, [score for _, score in scale.labels])
    return bool(answers.counts[kinds == Kind.WORD].sum() < 0.02 * answers.counts[is_labelled].sum())


def _has_words(table: Table, column: int) -> bool:
    return not table.is_number[column] or bool(table.cell_text_of(column)) or is_scored(table, column)


def _candidates(table: Table) -> list[int]:
    """The columns of a few different texts. One that was read as numbers may be `1 (never), 2, 3, 4`."""
    written = table.columns_of(list(table.cell_text))[:_MOST_COLUMNS]
    columns = np.union1d(np.flatnonzero(~table.is_number), written[written >= 0]).tolist()
    few = [column for column in columns if _has_few_answers(table, column) and not is_scored(table, column)]
    return few if len(few) < _MOST_COLUMNS else []


def _has_few_answers(table: Table, column: int) -> bool:
    if isinstance(cells := table.cells(column), Categorical):
        return int(np.count_nonzero(cells.representative().counts)) <= MOST_ANSWERS
    cell_text = table.cell_text_of(column)
    return (
        len(cell_text.texts.levels) <= MOST_ANSWERS
        and not {Kind.WORD, Kind.MARKED}.isdisjoint(cell_text.kinds[:1000].tolist())
        and len(np.unique(cells[:1000])) <= MOST_ANSWERS
    )


def _item_blocks(table: Table) -> list[Block]:
    """A few worded columns among measurements are groups, such as a low, a medium and a high dose."""
    columns = _candidates(table)
    if len(columns) < 2 or not any(_sampled(table, column).scores for column in columns):
        return []
    background = respondents.background_columns(table)
    blocks = blocks_of(
        table, [column for column in columns if column not in background and _could_be_item(table, column)]
    )
    ratings = [block for block in blocks if block.is_rating]
    binary = [block for block in blocks if block.is_yes_or_no]
    worded, yes_or_no = (sum(len(block.columns) for block in each) for each in (ratings, binary))
    if not worded and not yes_or_no:
        return []
    numbered, measured = respondents.count_ratings_and_measurements(table, set(columns))
    is_checklist = yes_or_no >= max(_FEWEST_YES_OR_NO, 3 * (measured + numbered), table.n_columns / 2)
    if is_checklist and worded + numbered < _FEWEST_ITEMS:  # beside ratings, they are the background
        return ratings + binary
    is_survey = worded >= 2 and worded + numbered >= _FEWEST_ITEMS and worded + numbered >= measured
    return ratings if is_survey or max((len(block.columns) for block in ratings), default=0) >= 5 else []


def _could_be_item(table: Table, column: int) -> bool:
    """The factors of a designed experiment have each of their levels equally often."""
    name, counts = table.names[column], table.texts(column).trimmed().counts
    is_balanced = len(counts) > 1 and counts.min() == counts.max() > 2 and not is_question(name)
    return not is_balanced and not respondents.is_record(name)
