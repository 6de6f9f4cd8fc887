"""The pre-treatments that are usual for each kind of data, to be offered before the others."""

from pcadesk.data.roles import Roles
from pcadesk.data.table import Table
from pcadesk.prepare.starting import GENERAL, compositions, counts, intensities, kind_of, species, spectra

_PEAKS = ("log", "normalise", "zeros", "blank_ratio", "detected", "reference", "drift", "qc_rsd", "adjust")
_SUITED = {
    GENERAL.id: ("log", "sqrt", "ranks"),
    spectra.KIND.id: ("snv", "msc", "savgol", "baseline", "detrend", "range"),
    intensities.KIND.id: _PEAKS,
    intensities.WITH_ZEROS.id: _PEAKS,
    counts.KIND.id: ("log_cpm", "top", "adjust"),
    compositions.KIND.id: ("clr", "log"),
    species.KIND.id: ("hellinger", "sqrt", "log"),
}


def suited_treatments(table: Table, roles: Roles) -> tuple[str, ...]:
    return _SUITED.get(kind_of(table, roles).id, ())
