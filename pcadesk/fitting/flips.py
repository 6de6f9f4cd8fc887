"""Reversing components by name, and finding those that point against the sign rule."""

from collections.abc import Iterable

import numpy as np

from pcadesk.base.arrays import Ints
from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.fitting import names, signs
from pcadesk.fitting.basis import Basis
from pcadesk.fitting.components import component_name
from pcadesk.recipe import Orientation


def flipped(
    now: Orientation, basis: Basis, variable_keys: Ints, components: Iterable[int | str]
) -> Orientation:
    """Each of the `components` is a place among those shown, or a name such as "PC2" or "RC1"."""
    wanted = {component_name(basis, at) if isinstance(at, int | np.integer) else at for at in components}
    known, count = signs_by_rule(basis), basis.n_computed
    if unknown := wanted - set(known):
        raise PcadeskError(
            tr(
                "There is no component “{name}” to flip. Name one such as PC2, up to PC{count}.",
                name=min(unknown),
                count=count,
            )
        )
    flips = np.array([-1.0 if name in wanted else 1.0 for name in known])
    turned = None if now.rotated is None else now.rotated * flips[count:]
    places = [place for place in range(basis.k) if component_name(basis, place) in wanted]
    named = names.flipped(basis, variable_keys, now.names, places)
    return Orientation(now.column_ids, now.eigenvectors * flips[:count], turned, named)


def signs_by_rule(basis: Basis) -> dict[str, float]:
    """By name, for the unrotated components and then for the rotated ones."""
    kinds = {"PC": basis.eigenvectors}
    if basis.rotation is not None:
        kinds["RC"] = basis.loadings[:, : basis.k] @ basis.rotation
    return {
        f"{kind}{at + 1}": sign
        for kind, vectors in kinds.items()
        for at, sign in enumerate(signs.by_rule(vectors, basis.convention))
    }
