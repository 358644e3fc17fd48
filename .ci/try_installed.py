"""Uses an installed readlist as a user would: the demo in a terminal, then an export."""

import os
import pty
import select
import subprocess
import sys
from pathlib import Path

READLIST = str(Path(sys.executable).with_name("readlist"))


def wait_for(terminal: int, text: bytes) -> None:
    seen = b""
    while text not in seen:
        if not select.select([terminal], [], [], 60)[0]:
            raise SystemExit(f"The demo never showed {text!r}: {seen[-2000:]!r}")
        seen += os.read(terminal, 65536)


terminal, other_end = pty.openpty()
demo = subprocess.Popen([READLIST, "demo"], stdin=other_end, stdout=other_end, stderr=other_end)
try:
    wait_for(terminal, b"TideGraph")
    os.write(terminal, b"y")
    wait_for(terminal, b"Kept")
    os.write(terminal, b"q")
    wait_for(terminal, b"\x1b[?1049l")
    assert demo.wait(60) == 0
finally:
    demo.kill()

library = next(Path.home().rglob("demo.db"))
exported = subprocess.check_output([READLIST, "--library", library, "export"], text=True)
assert "@misc{demo2025tidegraph" in exported, exported
