"""Entries as OASIS DMLex 1.0.

A headword's groups are its senses. Each collocation is an entry of its own that holds the examples, and a relation
lists the collocations of a group in order.
"""

import json
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from lxml.builder import ElementMaker
from lxml.etree import tostring

from colloc_gui.lexicon.entries import Entry, Example, Listed
from colloc_gui.lexicon.relations import word_class

NAMESPACE = "http://docs.oasis-open.org/lexidma/ns/dmlex-1.0"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_LANGUAGE_TAG = re.compile(r"[a-zA-Z]{1,8}(-[a-zA-Z0-9]{1,8})*")
_RELATION_TYPE = {
    "type": "collocation",
    "description": "The collocations in one group of a headword's entry",
    "memberTypes": [
        {"role": "group", "type": "sense", "min": 1, "max": 1, "hint": "navigate"},
        {"role": "collocation", "type": "entry", "min": 1, "hint": "embed"},
    ],
}
Json = dict[str, Any]


def _example(example: Example) -> Json:
    ends = list(accumulate(map(len, example.parts)))
    markers = [{"startIndex": ends[at - 1], "endIndex": ends[at]} for at in (1, 3) if example.parts[at]]
    return {"text": example.text, "sourceElaboration": example.source, "headwordMarkers": markers}


def _resource(entries: Sequence[Entry], language: str, title: str) -> Json:
    headwords: list[Json] = []
    relations = []
    collocations: dict[str, Json] = {}

    def collocation_id(listed: Listed) -> str:
        """One entry serves every headword that lists this wording."""
        new = {"id": f"collocation-{len(collocations) + 1}", "headword": listed.form, "senses": [{"examples": []}]}
        entry = collocations.setdefault(listed.form, new)
        examples = entry["senses"][0]["examples"]
        for example in listed.examples:
            if all(example.text != other["text"] for other in examples):
                examples.append(_example(example))
        return entry["id"]

    for number, entry in enumerate(entries, 1):
        senses: list[Json] = []
        for group, members in entry.filled_groups:
            senses.append({"id": f"headword-{number}-{len(senses) + 1}", "indicator": group})
            links = [{"ref": ref, "role": "collocation"} for ref in dict.fromkeys(map(collocation_id, members))]
            relations.append({"type": "collocation", "members": [{"ref": senses[-1]["id"], "role": "group"}, *links]})
        word = entry.headword
        tags = [word.pos] if word.pos else []
        headwords.append({"id": f"headword-{number}", "headword": word.text, "partsOfSpeech": tags, "senses": senses})

    everything = [*headwords, *collocations.values()]
    totals, seen = Counter(each["headword"] for each in everything), Counter[str]()
    for each in everything:
        if totals[text := each["headword"]] > 1:
            seen[text] += 1
            each["homographNumber"] = str(seen[text])
    used_tags = sorted({entry.headword.pos for entry in entries} - {""})
    return {
        "title": title,
        "langCode": language if _LANGUAGE_TAG.fullmatch(language) else "und",
        "entries": everything,
        "partOfSpeechTags": [{"tag": tag, "description": word_class(tag)} for tag in used_tags],
        "relations": relations,
        "relationTypes": [_RELATION_TYPE],
    }


def as_json(entries: Sequence[Entry], language: str, title: str) -> str:
    return json.dumps(_resource(entries, language, title), ensure_ascii=False, indent=1) + "\n"


_MAKER = ElementMaker(namespace=NAMESPACE, nsmap={None: NAMESPACE})
_ATTRIBUTES = {
    *("title", "langCode", "id", "homographNumber", "sourceElaboration"),
    *("tag", "type", "ref", "role", "min", "max", "hint"),
}
_SINGULAR = {"entries": "entry", "partsOfSpeech": "partOfSpeech"}


def _xml_text(value: object) -> str:
    return _NOT_IN_XML.sub("\ufffd", str(value))


def _marked(text: str, markers: list[Json]) -> Any:
    text, pieces, done = _xml_text(text), [], 0
    for marker in markers:
        start, end = marker["startIndex"], marker["endIndex"]
        pieces += [text[done:start], _MAKER.headwordMarker(text[start:end])]
        done = end
    return _MAKER.text(*pieces, text[done:])


def _element(name: str, fields: Json) -> Any:
    element = _MAKER(name, {key: _xml_text(value) for key, value in fields.items() if key in _ATTRIBUTES})
    for key, value in fields.items():
        if key == "text":
            element.append(_marked(value, fields["headwordMarkers"]))
        elif isinstance(value, list) and key != "headwordMarkers":
            child = _SINGULAR.get(key, key.removesuffix("s"))
            element.extend(_element(child, each if isinstance(each, dict) else {"tag": each}) for each in value)
        elif isinstance(value, str) and key not in _ATTRIBUTES:
            element.append(_MAKER(key, _xml_text(value)))
    return element


def as_xml(entries: Sequence[Entry], language: str, title: str) -> str:
    root = _element("lexicographicResource", _resource(entries, language, title))
    return tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True).decode()
