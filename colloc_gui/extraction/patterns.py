"""The pattern filter as users write it."""

from colloc_gui.common.errors import OptionError

UNIVERSAL_TAGS = (
    *("ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM"),
    *("PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X"),
)


def tag_patterns(patterns: str) -> list[str]:
    """The tag pairs of a list such as ADJ:NOUN,NOUN:VERB; none for `all` and `content`."""
    if patterns in ("all", "content"):
        return []
    listed = ["".join(pattern.split()).upper() for pattern in patterns.split(",")]
    for pattern in listed:
        tags = pattern.split(":")
        if len(tags) != 2 or not set(tags) <= set(UNIVERSAL_TAGS):
            raise OptionError(
                f"patterns must be all, content or tag pairs such as ADJ:NOUN,NOUN:VERB, not '{pattern}' "
                f"(the tags are {', '.join(UNIVERSAL_TAGS)})"
            )
    return listed
