"""Joins the CRC-32s of two runs of bytes. Python's zlib module offers this only from 3.15."""

from functools import lru_cache

_POLYNOMIAL = 0xEDB88320
_ONE = 1 << 31  # the highest bit is the constant term


def combined(first: int, second: int, second_size: int) -> int:
    return _product(first, _power_of_x(8 * second_size)) ^ second


@lru_cache(maxsize=256)
def _power_of_x(exponent: int) -> int:
    if exponent < 32:
        return _ONE >> exponent
    half = exponent // 2
    return _product(_power_of_x(half), _power_of_x(exponent - half))


def _product(left: int, right: int) -> int:
    """Of two polynomials over the field of two elements, modulo that of CRC-32."""
    product = 0
    for degree in range(32):
        product ^= right if left & (_ONE >> degree) else 0
        right = (right >> 1) ^ (_POLYNOMIAL if right & 1 else 0)
    return product
