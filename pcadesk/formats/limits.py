"""The largest input that opens, which follows from the memory that is free."""

from pcadesk.base.errors import PcadeskError
from pcadesk.base.memory import free_memory
from pcadesk.base.translation import tr

# A number takes 8 bytes. The fit, the scores and the window need about as much again.
BYTES_A_CELL = 16
_ALWAYS_FITS = 1_000_000  # cells; asking the system about less would only slow the start
_ALWAYS_UNPACKS = 1 << 24  # bytes


def check_size(rows: int, columns: int, bytes_a_cell: float = BYTES_A_CELL) -> None:
    """Refuse a table that would not leave room for its own analysis."""
    if rows * columns > _ALWAYS_FITS and rows * columns > (most := int(free_memory() / bytes_a_cell)):
        raise PcadeskError(
            tr(
                "The table is too large: it has about {rows:,} rows × {columns:,} columns, and the memory"
                " that is free holds {most:,} cells. Close other programs, or open a part of the table.",
                rows=rows,
                columns=columns,
                most=most,
            )
        )


def check_unpacked(size: int) -> None:
    """Refuse compressed data that unpack to more than half of the free memory."""
    if size > _ALWAYS_UNPACKS and size > (most := free_memory() // 2):
        raise PcadeskError(
            tr(
                "The file is too large: it unpacks to more than {size:,.0f} MB, which is half of the "
                "memory that is free. Unpack it yourself, and open the table in it.",
                size=most / 1000000.0,
            )
        )
