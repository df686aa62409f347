"""What everything shares: refusals, results and pictures that show themselves, and writing files."""

from teachkit.core._browser import fetch_on_demand
from teachkit.core._errors import CardMathError, big, flag, whole
from teachkit.core._files import is_taken, replace_file, write_new
from teachkit.core._picture import IMAGE_STYLE, Part, Picture, at_most, paragraphs, sentence, shown, table
from teachkit.core._progress import progress
from teachkit.core._report import Layout, Report, Rows, cell, counted, paragraph, percent

fetch_on_demand()
