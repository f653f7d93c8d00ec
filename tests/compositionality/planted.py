"""A made-up corpus in which it is known what each expression means."""

import random

from tests.corpora import write_conllu

TOPICS = {
    name: [f"{name}{letter}" for letter in "abcdefghijkl"] for name in ("shop", "amount", "paint", "office", "sky")
}
# Each phrase with the topic of its context and its number of documents.
PHRASES = (
    ("great deal", "shop", 30),
    ("great deal", "amount", 30),
    ("great", "amount", 40),
    ("deal", "shop", 40),
    ("red tape", "office", 40),
    ("red brush", "paint", 40),
    ("red", "paint", 40),
    ("brush", "paint", 40),
    ("tape", "sky", 40),
    ("rare bird", "sky", 3),
)


def write_planted(path):
    chance, documents = random.Random(0), []
    for phrase, topic, count in PHRASES:
        for _ in range(count):
            before, after = ([(word, "NOUN", 0, "root") for word in chance.choices(TOPICS[topic], k=5)] for _ in "ab")
            *modifier, head = phrase.split()
            middle = [*((word, "ADJ", 7, "amod") for word in modifier), (head, "NOUN", 0, "root")]
            if phrase in ("great", "red"):
                middle = [(head, "ADJ", 0, "root")]
            documents.append([before + middle + after])
    return write_conllu(path, documents)
