"""The methods that find components in prepared numbers."""

from pcadesk.methods import matrix, pca, robust
from pcadesk.methods.method import Method

METHODS: dict[str, Method] = {module.METHOD.id: module.METHOD for module in (pca, robust, matrix)}
