"""Small made-up corpora as real files."""

import random

TAGS = ("NOUN", "NOUN", "VERB", "ADJ", "DET", "ADP", "PUNCT")


def random_documents(seed, documents=4):
    """Documents of sentences of (form, tag, head, relation), over few words so that pairs recur."""
    rng = random.Random(seed)

    def sentence():
        length = rng.randint(1, 9)
        heads = [rng.choice([head for head in range(length + 1) if head != number]) for number in range(1, length + 1)]
        return [(rng.choice("aaabbcde"), rng.choice(TAGS), head, rng.choice(("obj", "amod"))) for head in heads]

    return [[sentence() for _ in range(rng.randint(1, 8))] for _ in range(documents)]


def write_conllu(path, documents):
    lines = []
    for document in documents:
        lines.append("# newdoc")
        for sentence in document:
            for number, (form, tag, head, relation) in enumerate(sentence, 1):
                lines.append(f"{number}\t{form}\t{form.lower()}\t{tag}\t_\t_\t{head}\t{relation}\t_\t_")
            lines.append("")
    return write_text(path, "\n".join(lines) + "\n")


def write_text(path, text):
    path.write_text(text, encoding="utf-8")
    return path
