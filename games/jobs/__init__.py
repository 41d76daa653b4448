"""Background work: one queue, and the loop that works through it.

A change calls `queue.enqueue` in its own transaction, so a crash loses no work. An app says how its
kinds of job are done, and what it does periodically, in a list called `JOBS` in its `jobs.py`.
"""
