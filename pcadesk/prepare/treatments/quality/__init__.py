"""The pre-treatments of peak tables: detection, blanks, and quality-control samples."""
