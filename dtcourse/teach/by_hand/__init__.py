"""`teach mark`: written answers marked by question, from a rubric. Start reading at `desk.py`."""
