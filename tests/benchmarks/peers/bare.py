"""The least that a Python program must do with a file: `bare.py READER IN OUT K TEXTS`.

It is told that the first TEXTS columns are text, and it checks nothing. It does no linear algebra, which
floor.py times: K columns stand in for the scores. An OUT of .png shows two of them in a window instead.
"""

import gc
import os
import struct
import sys
from threading import Thread

gc.disable()
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # or its idle threads would spin

import numpy as np  # noqa: E402


def with_polars(source, texts):
    import polars as pl

    if source.endswith(".parquet"):
        frame = pl.read_parquet(source)
    elif source.endswith(".xlsx"):
        frame = pl.read_excel(source)
    else:
        with open(source) as file:  # noqa: PTH123 - pathlib would be one more import
            names = file.readline().rstrip().split(_delimiter(source))
        schema = {name: pl.String if at < texts else pl.Float64 for at, name in enumerate(names)}
        frame = pl.read_csv(source, separator=_delimiter(source), schema=schema, quote_char=None)
    return frame[:, :texts].get_columns(), frame[:, texts:].to_numpy()


def as_one_column(source, texts):
    """polars' cost grows with the number of columns."""
    import polars as pl

    labels, lines = _lines(source, texts)
    cells = pl.read_csv(
        b",".join([b"number", *lines, b""]), separator=";", eol_char=",", schema={"number": pl.Float64}
    )
    return labels, cells.to_series().to_numpy().reshape(len(lines), -1)


def with_msgspec(source, texts):
    """It is slower than polars, and far quicker to import."""
    from msgspec import DecodeError, json

    def numbers(line):
        try:
            return json.decode(b"[%b]" % line)
        except DecodeError:  # a gap
            return numbers((b",%b," % line).replace(b",,", b",0,").replace(b",,", b",0,")[1:-1])

    labels, lines = _lines(source, texts)
    pack = struct.Struct(f"{lines[0].count(b',') + 1}d").pack
    return labels, np.frombuffer(b"".join([pack(*numbers(line)) for line in lines])).reshape(len(lines), -1)


def with_calamine(source, texts):
    from python_calamine import CalamineWorkbook

    rows = CalamineWorkbook.from_path(source).get_sheet_by_index(0).to_python()[1:]
    values = np.array([[cell or 0 for cell in row[texts:]] for row in rows], float)
    return [[row[at] for row in rows] for at in range(texts)], values


def _delimiter(source):
    return "\t" if source.endswith(".tsv") else ","


def _lines(source, texts):
    """The columns of text, and each line's numbers with commas between them."""
    with open(source, "rb") as file:  # noqa: PTH123
        rows = [line[:-1].replace(b"\t", b",").split(b",", texts) for line in file][1:]
    return [[row[at].decode() for row in rows] for at in range(texts)], [row[-1] for row in rows]


def write(labels, scores, target):
    if pl := sys.modules.get("polars"):
        frame = pl.DataFrame({str(at): column for at, column in enumerate([*labels, *scores.T])})
        (frame.write_parquet if target.endswith(".parquet") else frame.write_csv)(target)
        return
    from msgspec import json

    with open(target, "wb") as file:  # noqa: PTH123
        file.write(json.encode([*zip(*labels, *scores.T.tolist(), strict=True)]).replace(b"],[", b"\n")[2:-2])


def show(read):
    """One pixel for each row, in a window with no axes. The file is read while Qt loads."""
    found = []
    reading = Thread(target=lambda: found.extend(read()))
    reading.start()
    from PySide6.QtGui import QImage, QPixmap
    from PySide6.QtWidgets import QApplication, QLabel

    application, window = QApplication([]), QLabel()
    reading.join()
    points, pixels = np.nan_to_num(found[1][:, :2]), np.full((700, 700), 255, np.uint8)
    pixels[*((points - points.min(axis=0)) / np.ptp(points, axis=0) * 699).astype(int).T] = 0
    window.setPixmap(QPixmap.fromImage(QImage(pixels.data, 700, 700, QImage.Format.Format_Grayscale8)))
    window.show()
    application.processEvents()


if __name__ == "__main__":
    reader, source, target, k, texts = sys.argv[1:]
    if target.endswith(".png"):
        show(lambda: globals()[reader](source, int(texts)))
    else:
        labels, values = globals()[reader](source, int(texts))
        write(labels, values[:, : int(k)] / np.pi, target)  # with as many digits as scores have
    os._exit(0)
