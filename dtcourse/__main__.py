"""`python -m dtcourse`."""

from dtcourse.cli import main

if __name__ == "__main__":
    main()
