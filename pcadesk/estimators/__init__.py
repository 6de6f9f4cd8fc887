"""The methods that find components in prepared numbers."""

from pcadesk.estimators import matrix, pca, robust
from pcadesk.estimators.method import Method

METHODS: dict[str, Method] = {module.METHOD.id: module.METHOD for module in (pca, robust, matrix)}
