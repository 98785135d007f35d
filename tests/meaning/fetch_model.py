"""Download the second reader's model as a user's first run does, so that no test has to."""

from translate.languages import find_language
from translate.meaning import SecondReader

if __name__ == "__main__":
    SecondReader(find_language("en"), find_language("fr")).load()
