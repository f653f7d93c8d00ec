"""The sample that ships with the app."""

from colloc_gui.common.folders import RESOURCES

SAMPLE_CORPUS = (RESOURCES / "sample" / "sample.conllu.xz").resolve()  # As a project holds it.
SAMPLE_LABELS = RESOURCES / "sample" / "labels.tsv"
SAMPLE_NOTICE = "Model-written and model-labelled"
