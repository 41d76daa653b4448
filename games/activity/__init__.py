"""Things that happened, which a club's webhook, the inbox and mail tell people about.

A feature calls `recording.record` in the transaction of the cause. Its `activities.py` words its
own kinds: for webhooks in a list called `WORDINGS`, and for the inbox and mail in `NEWS`.
"""
