"""Finding out why an answer fails, beside the learner's own code. Start reading at `examine.py`.

Nothing here can change a mark: it runs only once an answer has failed, and on a copy of the code.
"""
