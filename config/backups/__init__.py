"""The whole database as one file, which either kind of database can be filled from.

It is gzipped lines of JSON: a heading, and then for each table its name and columns, followed by
its rows as lists.
"""

FORMAT = 1


class BackupError(Exception):
    pass
