"""`python -m dtcourse`."""

from dtcourse.cli import run

if __name__ == "__main__":
    run()
