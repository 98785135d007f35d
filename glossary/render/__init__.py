"""A report for people to read: in a terminal, or as a page."""

from glossary.render.page import report_html
from glossary.render.terminal import print_report
from glossary.render.wording import printable

__all__ = ["print_report", "printable", "report_html"]
