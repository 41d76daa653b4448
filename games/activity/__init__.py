"""Things that happened, which a club's webhook and other channels tell people about.

A feature calls `recording.record` in the transaction of the cause, and words its own kinds in a
list called `WORDINGS` in its `activities.py`.
"""
