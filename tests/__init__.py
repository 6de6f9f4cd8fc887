import os

os.environ["PCADESK_LANGUAGE"] = "en"  # before any module of the package is imported
