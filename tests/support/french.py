"""Finds English in what should be French."""

import re
from functools import cache

from tablier import translating


def words(text):
    """Return the words of three letters or more, but not blanks, or notation such as `rrs`."""
    found = re.findall(r"(?<!\{)\b[^\W\d_]{3,}\b", text.lower())
    return {word for word in found if re.search("[aeiouy]", word)}


@cache
def vocabulary(*folders):
    """Return every word of these folders' French catalogues, outside their blanks."""
    catalogues = [translating.entries(translating.PACKAGE / folder, "fr") for folder in folders]
    text = " ".join(form for each in catalogues for forms in each.values() for form in forms)
    return words(text)
