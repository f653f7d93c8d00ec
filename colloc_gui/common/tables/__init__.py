"""Table files: read as people save them, written so that nothing of value is replaced."""

from colloc_gui.common.tables.numbers import numbers
from colloc_gui.common.tables.output import atomic_output, check_output, is_project
from colloc_gui.common.tables.reading import LINE, read_rows, read_table
from colloc_gui.common.tables.writing import write_table

__all__ = ["LINE", "atomic_output", "check_output", "is_project", "numbers", "read_rows", "read_table", "write_table"]
