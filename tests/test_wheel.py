import subprocess
import sys
import zipfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[1]
PROGRAM = """
from pathlib import Path
from colloc_gui.common.folders import RESOURCES
from colloc_gui.corpus.languages import language
from colloc_gui.measures.catalogue import MEASURES

assert RESOURCES.is_relative_to(Path.cwd()), RESOURCES
assert "the" in language("en").function_words and "pmi" in MEASURES
assert (RESOURCES / "sample" / "sample.conllu.xz").is_file() and (RESOURCES / "manual" / "measures.md").is_file()
"""


def test_a_wheel_outside_the_checkout_finds_its_resources(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    result = subprocess.run([sys.executable, "-c", PROGRAM], cwd=tmp_path / "site", capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
