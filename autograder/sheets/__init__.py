"""Spreadsheets, read as people save them and written so that a cell is never a formula."""
