"""Downloads from statistics offices."""

from pcadesk.base.translation import keyword
from pcadesk.formats.exports.export import Export

# The World Bank's codes for regions and income groups, which it lists among the countries.
_AGGREGATES = """AFE AFW ARB CEB CSS EAP EAR EAS ECA ECS EMU EUU FCS HIC HPC IBD IBT IDA IDB IDX INX LAC
    LCN LDC LIC LMC LMY LTE MEA MIC MNA NAC NOC OEC OED OSS PRE PSS PST SAS SSA SSF SST TEA TEC TLA
    TMN TSA TSS UMC WLD"""

EXPORTS = (  # not shown: the cells are as the programs write them
    Export(
        keyword("the World Bank"),
        (("Country Name", "Country Code"),),
        dropped_rows={"Country Code": "|".join(_AGGREGATES.split())},
        dropped_as="regions and income groups, which are made up of the countries",
    ),
)
