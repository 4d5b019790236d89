import json
import os
import subprocess
import sys
import zipfile

from kmk_mines_desktop.paths import SHIPPED


def test_the_wheel_plays_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, SHIPPED]
    subprocess.run(build, check=True, capture_output=True, cwd=tmp_path)
    site = tmp_path / "site"
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(site)
    assert (site / "kmk_mines_desktop/web/static/play.html").is_file()

    program = "from kmk_mines_desktop import cli, paths; print(paths.SHIPPED); cli.main()"
    result = subprocess.run(
        [sys.executable, "-c", program, "run", "-", "--json", "--set", "MINES_IDLE_SECONDS=1"],
        input="wait 1100\nhold HYPR 1100\nshow",
        env=os.environ | {"PYTHONPATH": str(site)},
        cwd=tmp_path,
        capture_output=True,
        text=True,
    )
    shipped, show = result.stdout.splitlines()
    assert shipped.startswith(str(site))
    assert json.loads(show)["rows"] == ["#" * 14] * 4
