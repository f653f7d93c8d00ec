from colloc_gui.ui.features import Feature, Tab, later

FEATURE = Feature(
    tabs=(
        Tab(
            "compositionality",
            "Compositionality",
            "mdi6.set-center",
            later("compositionality.view", "CompositionalityView"),
            50,
        ),
    ),
    attach=later("compositionality.candidate_columns", "attach"),
)
