"""Formats that are known but not read. Each is refused by name, with a way to convert it."""

import re
from typing import NamedTuple

from pcadesk.base.errors import PcadeskError
from pcadesk.formats.format import Request


class _Refusal(NamedTuple):
    name: str
    signature: bytes  # a pattern that the file's first bytes match
    advice: str
    suffixes: str = ""  # a pattern for the suffix, where the signature alone is too common


_UNPACK = "Unpack it, and open the table or the folder in it."
_EXPORT = "Export each spectrum from {} as text in two columns, and open the folder of those files."
_HDF5, _OLE, _BINARY = rb"\x89HDF\r\n", rb"\xd0\xcf\x11\xe0", rb".*\x00"
_REFUSALS = (
    _Refusal("an RData file", rb"RD[ABX][23]\n", 'In R, load() it and use write.csv(x, "table.csv").'),
    _Refusal(
        "an R rds file", rb"[XB]\n\x00\x00\x00[\x02\x03]", 'In R, use write.csv(readRDS(file), "table.csv").'
    ),
    _Refusal(
        "a MATLAB v7.3 file", rb"MATLAB 7\.3", "In MATLAB, load it and save it again with the option -v7."
    ),
    _Refusal(
        "a MATLAB v4 file", rb".?.?\x00\x00.{8}[\x00\x01]\x00{3}", "In MATLAB, save it again with -v7.", "mat"
    ),
    _Refusal(
        "an h5ad (AnnData) file",
        _HDF5,
        'In Python, use anndata.read_h5ad(file).to_df().to_csv("table.csv").',
        "h5ad",
    ),
    _Refusal(
        "an HDF5 or netCDF file",
        _HDF5 + rb"|CDF[\x01\x02\x05]",
        "Export the table as CSV, with HDFView or Panoply.",
    ),
    _Refusal(
        "a Matrix Market file",
        rb"%%MatrixMarket",
        'In R, use write.csv(as.matrix(Matrix::readMM(file)), "table.csv").',
    ),
    _Refusal("an Arrow or Feather file", rb"ARROW1\x00|FEA1\x00", "Save the table as Parquet."),
    _Refusal(
        "a Python pickle",
        rb"\x80[\x02-\x05][\x95c}\](]",
        "Opening one can run code. Save the table as Parquet or CSV.",
    ),
    _Refusal(
        "a SAS catalog of formats", rb"\x00{12}\xc2\xea\x81\x63", "Open the sas7bdat file that goes with it."
    ),
    _Refusal(
        "an SQLite database", rb"SQLite format 3\x00", "Export the table as CSV, with DB Browser for SQLite."
    ),
    _Refusal("a JMP table", _BINARY, "In JMP, export it as CSV or xlsx.", "jmp"),
    _Refusal("a Minitab file", _BINARY, "In Minitab, save the worksheet as CSV or xlsx.", "mtw|mpj|mwx|mpx"),
    _Refusal("an Origin project", rb"CPYU?A \d", "In Origin, export the worksheet as CSV."),
    _Refusal("a GraphPad Prism file", rb".", "In Prism, export the table as CSV.", "pzfx?|prism"),
    _Refusal("a jamovi or JASP file", rb"PK", "Export the data as CSV or as an SPSS file.", "omv|jasp"),
    _Refusal("SPSS output", _BINARY, "Open the data file, whose name ends in .sav.", "spv|spo"),
    _Refusal("an Apple Numbers file", rb"PK", "In Numbers, export it to Excel.", "numbers"),
    _Refusal(
        "a JSON file",
        rb'(\xef\xbb\xbf)?\s*(\[\s*)?\{\s*"[^"\n]*"\s*:',
        "Convert it to CSV, as Excel's Get Data can.",
    ),
    _Refusal(
        "a JCAMP-DX file",
        rb"(?i)(\xef\xbb\xbf)?\s*##TITLE ?=.*##JCAMP",
        _EXPORT.format("Spectragryph or your instrument's program"),
    ),
    _Refusal("a Galactic SPC file", rb".[KLM].*\x00", _EXPORT.format("GRAMS or Spectragryph"), "spc|cgm"),
    _Refusal("a Shimadzu SPC file", _BINARY, _EXPORT.format("UVProbe or Spectragryph"), "spc"),
    _Refusal("a Bruker OPUS file", rb"\n\n\xfe\xfe", _EXPORT.format("OPUS (as a data point table)")),
    _Refusal("a Thermo OMNIC file", rb"Spectral (Data|Exte) File", _EXPORT.format("OMNIC")),
    _Refusal("a PerkinElmer spectrum", rb"PEPE.*\x00", _EXPORT.format("Spectrum or Spectragryph")),
    _Refusal("an Agilent ASP spectrum", rb"\d+\s", _EXPORT.format("MicroLab"), "asp"),
    _Refusal("a Renishaw WDF file", rb"WDF1.*\x00", _EXPORT.format("WiRE")),
    _Refusal(
        "the header of an ENVI image",
        rb"ENVI\s*\n.*samples\s*=",
        "In ENVI, export the pixels' spectra as CSV.",
    ),
    _Refusal(
        "an mzML or mzXML file",
        rb".{0,200}<(indexedmzML|mzML|mzXML)\b",
        "Make a table of features with MZmine or XCMS.",
    ),
    _Refusal("an FCS flow cytometry file", rb"FCS\d\.\d {4}", "Export the events as CSV, with FlowJo."),
    _Refusal(
        "a VCF file of genotypes",
        rb"##fileformat=VCF",
        "Make a table of allele counts with plink --recode A.",
    ),
    _Refusal(
        "a TPS file of landmarks",
        rb"(?i)(\xef\xbb\xbf)?\s*LM3?\s*=\s*\d+\s*[\r\n]",
        "Align the shapes in MorphoJ or geomorph, and save the Procrustes coordinates as CSV.",
    ),
    _Refusal("a PDF document", rb"%PDF", "Copy the table and paste it, or ask for it as CSV or xlsx."),
    _Refusal(
        "a Word or PowerPoint document", rb"PK|" + _OLE, "Copy the table and paste it.", "docx?|pptx?|od[tp]"
    ),
    _Refusal("a HEIC or AVIF picture", rb".{4}ftyp(hei[cx]|mif1|avif)", "Save it as JPEG or PNG."),
    _Refusal("a tar archive", rb".{257}ustar(\x00|  \x00)", _UNPACK),
    _Refusal("a 7z, RAR or Zstandard archive", rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", _UNPACK),
)


def refuse_known(request: Request) -> None:
    suffix = request.path.suffix.lower()[1:]
    for name, signature, advice, suffixes in _REFUSALS:
        if re.fullmatch(suffixes or ".*", suffix) and re.match(signature, request.head, re.DOTALL):
            raise PcadeskError(f"The file is {name}, which pcadesk does not read. {advice}")
