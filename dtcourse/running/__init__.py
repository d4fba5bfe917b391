"""Running a learner's code in another process, confined if need be, with only plain data between.

session.py   what a marker asks of the process, and starting afresh when it dies
process.py   starting, watching and ending processes
server.py    forks a confined process for each notebook, with the libraries already loaded
confine.py   what a confined process may do
worker.py    the learner's side of the conversation
"""
