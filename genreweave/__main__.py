"""`python -m genreweave`."""

from genreweave.cli import main

if __name__ == "__main__":
    main()
