"""Formats that are known but not read. Each is refused by name, with a way to convert it."""

import re
from typing import NamedTuple

from pcadesk.base.errors import PcadeskError
from pcadesk.base.translation import tr
from pcadesk.base.words import sentences
from pcadesk.formats.format import Request


class _Refusal(NamedTuple):
    name: str
    signature: bytes  # a pattern that the file's first bytes match
    advice: str
    suffixes: str = ""  # a pattern for the suffix, where the signature alone is too common


def _export_from(program: str) -> str:
    return tr(
        "Export each spectrum from {program} as text in two columns, and open the folder of those files.",
        program=program,
    )


_UNPACK = tr("Unpack it, and open the table or the folder in it.")
_HDF5, _OLE, _BINARY = rb"\x89HDF\r\n", rb"\xd0\xcf\x11\xe0", rb".*\x00"
_REFUSALS = (
    _Refusal(
        tr("an RData file"), rb"RD[ABX][23]\n", tr('In R, load() it and use write.csv(x, "table.csv").')
    ),
    _Refusal(
        tr("an R rds file"),
        rb"[XB]\n\x00\x00\x00[\x02\x03]",
        tr('In R, use write.csv(readRDS(file), "table.csv").'),
    ),
    _Refusal(
        tr("a MATLAB v7.3 file"),
        rb"MATLAB 7\.3",
        tr("In MATLAB, load it and save it again with the option -v7."),
    ),
    _Refusal(
        tr("a MATLAB v4 file"),
        rb".?.?\x00\x00.{8}[\x00\x01]\x00{3}",
        tr("In MATLAB, save it again with -v7."),
        "mat",
    ),
    _Refusal(
        tr("an h5ad (AnnData) file"),
        _HDF5,
        tr('In Python, use anndata.read_h5ad(file).to_df().to_csv("table.csv").'),
        "h5ad",
    ),
    _Refusal(
        tr("an HDF5 or netCDF file"),
        _HDF5 + rb"|CDF[\x01\x02\x05]",
        tr("Export the table as CSV, with HDFView or Panoply."),
    ),
    _Refusal(
        tr("a Matrix Market file"),
        rb"%%MatrixMarket",
        tr('In R, use write.csv(as.matrix(Matrix::readMM(file)), "table.csv").'),
    ),
    _Refusal(
        tr("a sheet from Excel 4 or earlier"),
        rb"\x09[\x00\x02\x04][\x04\x06]\x00",
        tr("Open it in your spreadsheet program, and save it as xlsx."),
    ),
    _Refusal(tr("an Arrow or Feather file"), rb"ARROW1\x00|FEA1\x00", tr("Save the table as Parquet.")),
    _Refusal(
        tr("a Python pickle"),
        rb"\x80[\x02-\x05][\x95c}\](]",
        tr("Opening one can run code. Save the table as Parquet or CSV."),
    ),
    _Refusal(
        tr("a SAS catalog of formats"),
        rb"\x00{12}\xc2\xea\x81\x63",
        tr("Open the sas7bdat file that goes with it."),
    ),
    _Refusal(
        tr("an SQLite database"),
        rb"SQLite format 3\x00",
        tr("Export the table as CSV, with DB Browser for SQLite."),
    ),
    _Refusal(tr("a JMP table"), _BINARY, tr("In JMP, export it as CSV or xlsx."), "jmp"),
    _Refusal(
        tr("a Minitab file"), _BINARY, tr("In Minitab, save the worksheet as CSV or xlsx."), "mtw|mpj|mwx|mpx"
    ),
    _Refusal(tr("an Origin project"), rb"CPYU?A \d", tr("In Origin, export the worksheet as CSV.")),
    _Refusal(tr("a GraphPad Prism file"), rb".", tr("In Prism, export the table as CSV."), "pzfx?|prism"),
    _Refusal(
        tr("a jamovi or JASP file"), rb"PK", tr("Export the data as CSV or as an SPSS file."), "omv|jasp"
    ),
    _Refusal(tr("SPSS output"), _BINARY, tr("Open the data file, whose name ends in .sav."), "spv|spo"),
    _Refusal(tr("an Apple Numbers file"), rb"PK", tr("In Numbers, export it to Excel."), "numbers"),
    _Refusal(
        tr("a JSON file"),
        rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:',
        tr("Convert it to CSV, as Excel's Get Data can."),
    ),
    _Refusal(
        tr("a JCAMP-DX file"),
        rb"(?i)(\xef\xbb\xbf)?\s*##TITLE ?=.*##JCAMP",
        _export_from(tr("Spectragryph or your instrument's program")),
    ),
    _Refusal(
        tr("a Galactic SPC file"), rb".[KLM].*\x00", _export_from(tr("GRAMS or Spectragryph")), "spc|cgm"
    ),
    _Refusal(tr("a Shimadzu SPC file"), _BINARY, _export_from(tr("UVProbe or Spectragryph")), "spc"),
    _Refusal(tr("a Bruker OPUS file"), rb"\n\n\xfe\xfe", _export_from(tr("OPUS (as a data point table)"))),
    _Refusal(tr("a Thermo OMNIC file"), rb"Spectral (Data|Exte) File", _export_from("OMNIC")),
    _Refusal(tr("a PerkinElmer spectrum"), rb"PEPE.*\x00", _export_from(tr("Spectrum or Spectragryph"))),
    _Refusal(tr("an Agilent ASP spectrum"), rb"\d+\s", _export_from("MicroLab"), "asp"),
    _Refusal(tr("a Renishaw WDF file"), rb"WDF1.*\x00", _export_from("WiRE")),
    _Refusal(
        tr("the header of an ENVI image"),
        rb"ENVI\s*\n.*samples\s*=",
        tr("In ENVI, export the pixels' spectra as CSV."),
    ),
    _Refusal(
        tr("an mzML or mzXML file"),
        rb".{0,200}<(indexedmzML|mzML|mzXML)\b",
        tr("Make a table of features with MZmine or XCMS."),
    ),
    _Refusal(
        tr("an FCS flow cytometry file"), rb"FCS\d\.\d {4}", tr("Export the events as CSV, with FlowJo.")
    ),
    _Refusal(
        tr("a VCF file of genotypes"),
        rb"##fileformat=VCF",
        tr("Make a table of allele counts with plink --recode A."),
    ),
    _Refusal(
        tr("a TPS file of landmarks"),
        rb"(?i)(\xef\xbb\xbf)?\s*LM3?\s*=\s*\d+\s*[\r\n]",
        tr("Align the shapes in MorphoJ or geomorph, and save the Procrustes coordinates as CSV."),
    ),
    _Refusal(
        tr("a PDF document"), rb"%PDF", tr("Copy the table and paste it, or ask for it as CSV or xlsx.")
    ),
    _Refusal(
        tr("a Word or PowerPoint document"),
        rb"PK|" + _OLE,
        tr("Copy the table and paste it."),
        "docx?|pptx?|od[tp]",
    ),
    _Refusal(tr("a HEIC or AVIF picture"), rb".{4}ftyp(hei[cx]|mif1|avif)", tr("Save it as JPEG or PNG.")),
    _Refusal(tr("a tar archive"), rb".{257}ustar(\x00|  \x00)", _UNPACK),
    _Refusal(tr("a 7z, RAR or Zstandard archive"), rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", _UNPACK),
)


def refuse_known(request: Request) -> None:
    suffix = request.path.suffix.lower()[1:]
    for name, signature, advice, suffixes in _REFUSALS:
        if re.fullmatch(suffixes or ".*", suffix) and re.match(signature, request.head, re.DOTALL):
            raise PcadeskError(
                sentences(tr("The file is {kind}, which pcadesk does not read.", kind=name), advice)
            )
