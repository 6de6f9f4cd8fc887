"""Writes the sample tables of resources/samples. All but the wines are simulated, from a fixed seed."""

import csv
import runpy
from collections.abc import Iterable, Sequence
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import openpyxl
from openpyxl.styles import Font

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "resources" / "samples"
CULTIVARS = {"class_0": "Barolo", "class_1": "Grignolino", "class_2": "Barbera"}


def write(name: str, header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    with (SAMPLES / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def wine() -> None:
    header, *rows = csv.reader((ROOT / "tests/reference/wine/data.csv").read_text("utf-8").splitlines())
    names = [name.replace("_of_diluted_wines", "") for name in header[:-1]]
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes, book.properties.creator = "Data", "B2", "pcadesk"
    sheet.append(["Sample", "Cultivar", *names])
    for number, row in enumerate(rows, 1):
        sheet.append([f"W{number:03}", CULTIVARS[row[-1]], *map(float, row[:-1])])
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        sheet.column_dimensions[cell.column_letter].width = max(len(cell.value) + 2, 11)
    book.save(SAMPLES / "wine.xlsx")


def spectra(rng: np.random.Generator) -> None:
    """Three flours, whose chemistry is hidden under differences in how they scatter light."""
    waves = np.arange(1100, 2501, 10)
    peaks = [
        [(1450, 45, 0.6), (1940, 40, 1.0)],
        [(1510, 35, 0.5), (2055, 30, 0.8), (2180, 30, 0.9)],
        [(1210, 28, 0.5), (1730, 22, 1.0), (2310, 24, 1.3)],
        [(1200, 50, 0.2), (1560, 80, 0.45), (2100, 65, 0.7), (2290, 45, 0.5), (2490, 70, 0.9)],
    ]
    pure = np.array([sum(h * np.exp(-(((waves - at) / w) ** 2) / 2) for at, w, h in part) for part in peaks])
    rows = []
    for flour, amounts in {
        "Wheat": (13, 13, 2, 72),
        "Oat": (11, 13, 7, 69),
        "Rice": (13, 7, 1.5, 78),
    }.items():
        for number in range(1, 21):
            mixed = rng.normal(amounts, (0.5, 0.9, 0.5, 1.0))
            curve = (mixed @ pure / 100 + 0.1 + waves / 12000) * rng.normal(1, 0.08) + rng.normal(0, 0.025)
            rows.append(
                [f"{flour[0]}{number:02}", flour, round(mixed[1], 1), *rng.normal(curve, 4e-4).round(4)]
            )
    write("flour_spectra.csv", ["Sample", "Flour", "Protein", *waves], rows)


def water(rng: np.random.Generator) -> None:
    """Stream water, with blank cells and values under the detection limit."""
    names = ["pH", "Conductivity", "Calcium", "Magnesium", "Sulfate", "Nitrate", "Phosphate", "Zinc", "Lead"]
    typical = np.array([7.2, 420, 48, 11, 40, 6, 0.12, 22, 1.6])
    effects = np.array(
        [
            [0.04, 0.25, 0.3, 0.27, 0.1, 0.05, 0, -0.05, -0.05],
            [0, 0.08, 0, 0.03, 0.03, 0.45, 0.45, 0.03, 0],
            [-0.04, 0.08, 0, 0.05, 0.3, 0, -0.05, 0.4, 0.42],
        ]
    )
    rows = []
    for land, centre in {
        "Forest": (-1, -1, -0.6),
        "Farmland": (0.8, 1.2, -0.5),
        "Old mine": (0, -0.5, 1.4),
    }.items():
        for number in range(1, 25):
            noise = rng.normal(0, [0.015, *[0.09] * 8])
            cells = [f"{value:.3g}" for value in typical * np.exp(rng.normal(centre, 0.5) @ effects + noise)]
            cells[-1] = "<1" if float(cells[-1]) < 1 else cells[-1]
            rows.append(
                [f"{land[:2].upper()}{number:02}", land, *(c if rng.random() > 0.04 else "" for c in cells)]
            )
    write("stream_water.csv", ["Site", "Land use", *names], rows)


def survey(rng: np.random.Generator) -> None:
    """Twelve questions, scored 1 to 5, that measure three things."""
    topics = [
        ["Clear lectures", "Good examples", "Useful feedback", "Teacher's interest"],
        ["Heavy workload", "Tight deadlines", "Hard exams", "Enough free time"],
        ["Quiet rooms", "Good equipment", "Library access", "Reliable network"],
    ]
    weights = np.kron(np.eye(3), [0.85, 0.8, 0.72, 0.65])
    weights[1, 7] *= -1
    opinions = rng.multivariate_normal(np.zeros(3), [[1, -0.25, 0.3], [-0.25, 1, -0.1], [0.3, -0.1, 1]], 300)
    answers = np.clip(np.round(3.2 + opinions @ weights + rng.normal(0, 0.6, (300, 12))), 1, 5).astype(int)
    rows = [[f"R{number:03}", *row] for number, row in enumerate(answers, 1)]
    write("course_survey.csv", ["Respondent", *np.ravel(topics)], rows)


def tablets(rng: np.random.Generator) -> None:
    """Batches of tablets. The weight of B037 is mistyped, as a value that is not odd by itself."""
    names = ["Weight", "Thickness", "Assay", "Press force", "Hardness", "Friability", "Disintegration"]
    effects = np.array([[9, 0.07, 2.1, 0.3, 2, 0, 0.1], [0, -0.025, 0, 1.4, 9, -0.06, 1.1]])
    noise = rng.normal(0, [1.3, 0.012, 0.35, 0.3, 2, 0.014, 0.25], (80, 7))
    causes = rng.normal(size=(80, 2))
    causes[36], noise[36] = (-1.0, 0.3), 0
    values = np.array([421, 4.2, 100, 14, 92, 0.35, 7.5]) + causes @ effects + noise
    values[36, 0] = 432  # typed for 412
    rows = [[f"B{number:03}", *(f"{value:.4g}" for value in row)] for number, row in enumerate(values, 1)]
    write("tablet_batches.csv", ["Batch", *names], rows)


def reactor(rng: np.random.Generator) -> None:
    """A reactor, hour by hour. Its pressure gauge reads high from hour 181 to 210, and from 251 it fouls."""
    names = ["Feed", "Level", "Pressure", "Temperature", "Coolant flow", "Coolant out", "Stirrer", "Yield"]
    units = ["m³/h", "%", "bar", "°C", "m³/h", "°C", "kW", "%"]
    effects = np.array(
        [[1.2, 2.5, 0.12, 0.4, 0.9, 0.2, 0.5, -0.6], [0, -0.6, 0.1, 1.6, 0.8, 0.9, -0.35, 1.1]]
    )
    hours, causes = np.arange(1, 301), rng.normal(size=(300, 2))
    for hour in range(1, 300):  # the load and the catalyst's activity each remember the hour before
        causes[hour] = 0.4 * causes[hour - 1] + 0.917 * causes[hour]
    noise = rng.normal(0, [0.25, 0.55, 0.03, 0.35, 0.25, 0.2, 0.13, 0.27], (300, 8))
    values = np.array([24, 62, 5.5, 148, 18, 41, 11, 86]) + causes @ effects + noise
    values[180:210, 2] += 0.25
    values[:, 4] += 0.06 * np.maximum(hours - 250, 0)
    times = np.datetime_as_string(np.datetime64("2026-03-02T00:00") + (hours - 1).astype("timedelta64[h]"))
    rows = [
        [time.replace("T", " "), "Training" if hour <= 150 else "Later", *(f"{value:.4g}" for value in row)]
        for hour, time, row in zip(hours, times, values, strict=True)
    ]
    write("reactor_log.csv", ["Time", "Period", *map("{} ({})".format, names, units)], rows)


def regions(rng: np.random.Generator) -> None:
    """Invented regions that differ in wealth and in public services, in English and in Chinese."""
    indicators = {  # the usual value, and what wealth and services add to it
        ("GDP per person", "人均生产总值"): (72, 17, -3),
        ("Income per person", "人均可支配收入"): (38, 8, -1),
        ("Retail sales per person", "人均消费品零售额"): (29, 6.5, -1.2),
        ("Urban population (%)", "城镇化率 (%)"): (63, 9, 1.5),
        ("Unemployment (%)", "失业率 (%)"): (4.2, -0.8, 0),
        ("Doctors per 10,000", "每万人医生数"): (30, 1.8, 4.2),
        ("Hospital beds per 10,000", "每万人病床数"): (66, 2, 9),
        ("Teachers per 10,000", "每万人教师数"): (105, 3, 12),
    }
    typical, *effects = np.array(list(indicators.values())).T
    values = typical + rng.normal(size=(24, 2)) @ effects + rng.normal(0, 0.36 * np.hypot(*effects), (24, 8))
    english, chinese = zip(*indicators, strict=True)
    for file, word, names in (("regions.csv", "Region ", english), ("zh_CN/regions.csv", "地区", chinese)):
        rows = [[word + letter, *row] for letter, row in zip(ascii_uppercase, values.round(1), strict=False)]
        write(file, [word.strip(), *names], rows)


def coffee(rng: np.random.Generator) -> None:
    """Three kinds of coffee drinker, each of which mostly gives its own answer to every question."""
    answers = {
        "Drink": ("espresso", "latte", "instant"),
        "Place": ("home", "café", "work"),
        "Added": ("nothing", "syrup", "sugar"),
        "Bought for": ("taste", "company", "price"),
        "Cup": ("china", "paper", "mug"),
        "Drunk at": ("breakfast", "teatime", "breakfast"),
    }
    kinds = rng.choice(3, 200, p=[0.3, 0.3, 0.4])
    given = np.where(rng.random((200, 6)) < 0.6, kinds[:, None], rng.integers(3, size=(200, 6)))
    chosen = np.array(list(answers.values()))[np.arange(6), given]
    rows = [[f"P{number:03}", *row] for number, row in enumerate(chosen, 1)]
    write("coffee_habits.csv", ["Person", *answers], rows)


def peaks() -> None:
    """The study that the tests of drift correction use."""
    columns, _ = runpy.run_path(str(ROOT / "tests/prepare/studies.py"))["study"]()
    rows = zip(*columns.values(), strict=True)
    write("serum_peaks.csv", list(columns), ([c if isinstance(c, str) else int(c) for c in r] for r in rows))


if __name__ == "__main__":
    wine()
    peaks()
    for seed, simulate in enumerate((spectra, water, survey, tablets, reactor, regions, coffee)):
        simulate(np.random.default_rng(seed))
