"""Writes tests/fixtures/verdicts.xlsx with openpyxl: the workbook of tests/formats/workbook.test.ts."""
from datetime import date
from pathlib import Path

from openpyxl import Workbook

book = Workbook()
book.active.title = "About"
book.active.append(["Made up for a test"])
sheet = book.create_sheet("Verdicts")
for row in [
    ["Judge scores"],
    [],
    ["item", "score", "reference", "note"],
    ["007", 0.1 + 0.2, True, date(2024, 2, 1)],
    [],
    [123456789012345, 1, False, "it’s 🙂"],
    ["c", "=B6", "#REF!"],
]:
    sheet.append(row)
book.save(Path(__file__).parent.parent / "fixtures" / "verdicts.xlsx")
