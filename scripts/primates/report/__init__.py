"""From SUPERCOP's data files to answers (docs/report.md).

`sources` turns files into lines, `records` lines into records, and `reader` gathers those into
the classes of `data`. `comparison` and `findings` judge them, and the rest is presentation.
"""
