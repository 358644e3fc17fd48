import os
import subprocess
import sys

import pytest

EMBED = """
import os, pathlib
from readlist.ranking.encoder import Encoder
Encoder(pathlib.Path(os.environ["READLIST_MODEL"]), 1).embed("tides")
"""


def python(code, home):
    kept = {name: text for name, text in os.environ.items() if "TELEMETRY" not in name}
    # onnxruntime also keeps quiet where it sees a build server.
    kept = {name: text for name, text in kept.items() if not name.startswith(("XDG_", "CI"))}
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, env=kept | {"HOME": str(home)}, text=True)


def test_embedding_leaves_no_device_id_and_no_events(model, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    python(EMBED, home)
    assert list(home.rglob("*")) == []


@pytest.mark.parametrize("module", ["readlist.sources.model", "benchmarks.meaning"])
def test_the_hub_client_loads_with_its_telemetry_off(module, tmp_path, pytestconfig):
    code = (
        f"import sys; sys.path.append({str(pytestconfig.rootpath)!r}); import {module}; "
        "from huggingface_hub import constants; print(constants.HF_HUB_DISABLE_TELEMETRY)"
    )
    assert python(code, tmp_path) == "True\n"
