"""What leaves the program: reduced data, figure files, the workbook and the report."""
