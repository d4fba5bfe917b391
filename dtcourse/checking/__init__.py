"""Trying an answer on cases, and saying what is wrong with it. Start reading at `judge.py`."""
