"""What dictionaries of a language do that its corpus does not say. A language that is not listed gets the defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Habits:
    # Pronouns and connectives that make a sentence lean on the one before it.
    dangling: frozenset[str] = frozenset()
    # Adverbs and adjectives that go with almost any word.
    bland: frozenset[str] = frozenset()
    indefinite: frozenset[str] = frozenset()
    definite: frozenset[str] = frozenset()
    # Stands for any possessive: lose one's temper.
    possessive: str = ""
    # What dictionaries write in the open slots of an expression: take sth seriously.
    placeholders: frozenset[str] = frozenset()
    # A verb is cited after its object: eine Entscheidung treffen.
    verb_last: bool = False
    # An adjective's ending depends on the article, so the two are cited together: das letzte Jahr.
    article_declines: bool = False
    # A verb's particle is written as its prefix: angeben.
    particle_joins: bool = False
    # A determiner's shape depends on the next sound, so no word after it may be dropped: sa première apparition.
    elides: bool = False

    @property
    def articles(self) -> frozenset[str]:
        return self.indefinite | self.definite


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_HABITS = {
    "en": Habits(
        dangling=_words(
            "he she it they him her them his its their this that these those such both neither another other others "
            "which but and or so yet however thus therefore hence also then instead nevertheless nonetheless moreover "
            "furthermore meanwhile consequently similarly likewise additionally otherwise here"
        ),
        bland=_words(
            "own same later again often usually generally sometimes always now still already ever even just once soon "
            "eventually finally subsequently previously originally currently initially typically actually prior "
            "further instead perhaps probably"
        ),
        indefinite=_words("a an"),
        definite=_words("the"),
        possessive="one's",
        placeholders=_words("sb sth smb smth sb's somebody's someone's one's"),
    ),
    "cs": Habits(
        dangling=_words(
            "on ona ono oni ony jeho její jejich ten ta to ti ty tento tato toto tito tyto tím tímto této tohoto tomto "
            "těchto tomu toho takový taková takové ale a avšak proto tedy také tak přitom navíc zde"
        ),
        bland=_words("pak dále již už ještě často vždy zde tam také tak tedy však jiný další"),
        placeholders=_words("někdo někoho někomu někým něco něčeho něčemu něčím"),
    ),
    "sk": Habits(dangling=_words("on ona ono oni jeho jej ich ten tá to tento táto toto tieto tým ale a preto teda")),
    "pl": Habits(dangling=_words("on ona ono oni one jego jej ich ten ta to te tego tym ale a i jednak dlatego")),
    "ru": Habits(dangling=_words("он она оно они его её их этот эта это эти такой но и а однако поэтому также")),
    "de": Habits(
        dangling=_words(
            "er sie es ihm ihn sein seine ihr ihre dies diese dieser dieses diesen aber und doch daher deshalb "
            "dabei damit dadurch auch außerdem"
        ),
        indefinite=_words("ein eine einen einem einer eines"),
        definite=_words("der die das den dem des"),
        placeholders=_words("jd jdn jdm jds etw"),
        article_declines=True,
        verb_last=True,
        particle_joins=True,
    ),
    "nl": Habits(
        dangling=_words("hij zij ze hem haar hun dit dat deze die maar en daarom dus ook"),
        indefinite=_words("een"),
        definite=_words("de het"),
        verb_last=True,
        particle_joins=True,
    ),
    "fr": Habits(
        dangling=_words("il elle ils elles son sa ses leur leurs ce cet cette ces cela celui celle mais et donc ainsi"),
        indefinite=_words("un une"),
        definite=_words("le la les l' l’"),
        placeholders=_words("qn qqn qch qqch"),
        elides=True,
    ),
    "es": Habits(
        dangling=_words("él ella ellos ellas su sus este esta esto estos estas ese esa eso pero y además así"),
        indefinite=_words("un una"),
        definite=_words("el la los las"),
    ),
    "it": Habits(
        dangling=_words("egli lui lei essi esso essa loro questo questa questi queste ciò ma e però inoltre quindi"),
        indefinite=_words("un uno una un' un’"),
        definite=_words("il lo la i gli le l' l’"),
        elides=True,
    ),
    "pt": Habits(
        dangling=_words("ele ela eles elas seu sua este esta isto esse essa isso mas e porém assim"),
        indefinite=_words("um uma"),
        definite=_words("o a os as"),
    ),
    "sv": Habits(dangling=_words("han hon hans hennes deras detta denna dessa men och"), indefinite=_words("en ett")),
    "da": Habits(dangling=_words("han hun hans hendes deres dette denne disse men og"), indefinite=_words("en et")),
    **dict.fromkeys(("hi", "ur", "tr", "fa", "ja", "ko"), Habits(verb_last=True)),
}


def habits(language: str) -> Habits:
    return _HABITS.get(language, Habits())
