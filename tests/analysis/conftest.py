import pytest
from threadpoolctl import ThreadpoolController


@pytest.fixture(scope="module", autouse=True)
def _one_blas_thread():
    """On a busy machine, BLAS's threads wait for each other far longer than these small tables take."""
    with ThreadpoolController().limit(limits=1, user_api="blas"):
        yield
