"""The games as researchers' tools want them: `batch`, `gymnasium`, `openspiel` and `pettingzoo`.

Each of those imports without its extra, and asks for that when it is first used.
"""
