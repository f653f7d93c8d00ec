from colloc_gui.ui.actions import Action
from colloc_gui.ui.features import Feature, later

FEATURE = Feature(
    actions=(
        Action(
            "parse",
            "&Tag and parse…",
            later("parsing.dialog", "ParseDialog"),
            "Corpus",
            icon="mdi6.file-tree-outline",
            group=30,
            needs="corpus",
        ),
    ),
    corpus_panels=(later("parsing.dialog", "ParseOffer"),),
)
