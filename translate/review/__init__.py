"""A translator's review: the book's units out as XLIFF or XLSX, and the edits back."""

from translate.review.exchange import read_review, write_review
from translate.review.segments import Refusal, Review, Segment

__all__ = ["Refusal", "Review", "Segment", "read_review", "write_review"]
