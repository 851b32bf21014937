"""A module for each kind of channel, with `send(channel, message)`.

It raises `Undelivered`, and runs in a thread where it asks the database nothing.
"""
