"""A class: releasing lessons, collecting and grading work, and exporting marks."""
