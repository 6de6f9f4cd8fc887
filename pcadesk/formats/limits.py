"""The largest input that opens, which follows from the memory that is free."""

from pcadesk.base.errors import PcadeskError

# A number takes 8 bytes. The fit, the scores and the window need about as much again.
BYTES_A_CELL = 16
_ALWAYS_FITS = 1_000_000  # cells; asking the system about less would only slow the start


def free_memory() -> int:
    import psutil

    return psutil.virtual_memory().available


def check_size(rows: int, columns: int, bytes_a_cell: float = BYTES_A_CELL) -> None:
    """Refuse a table that would not leave room for its own analysis."""
    if rows * columns > _ALWAYS_FITS and rows * columns > (most := int(free_memory() / bytes_a_cell)):
        raise PcadeskError(
            f"The table is too large: it has about {rows:,} rows × {columns:,} columns, and the memory "
            f"that is free holds {most:,} cells. Close other programs, or open a part of the table."
        )
