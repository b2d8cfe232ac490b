"""The applications, each at a fixed commit, and where their history comes from."""

import shutil
import subprocess
import sys
from pathlib import Path

from scoring import git

SIX = {
    "netbox": ("netbox-community/netbox", "43fe81f9e833228c9869f7ddadb67e6c5f145060"),
    "excalidraw": ("excalidraw/excalidraw", "4872083c044491b6d5c96ae134a75464f96d6831"),
    "caddy": ("caddyserver/caddy", "0cf03d32f7d99cf160d5375e8a40fbe3d910d515"),
    "helix": ("helix-editor/helix", "079a789e8cb08ead67f19e1971a1b7438b37354b"),
    "jellyfin": ("jellyfin/jellyfin", "c3ed1407ca698b0905de99da87b67415e6a62dbd"),
    "BookStack": ("BookStackApp/BookStack", "6f1c54d018f7d55301eb4c31055b04769f5924d7"),
}
HELD_OUT = {
    "miniflux": ("miniflux/v2", "106cdd09e1557222303f3ed1376e1dadf0638621"),
    "mealie": ("mealie-recipes/mealie", "b5643a9399465d8b4ea339e7a6639df2d697741b"),
    "halo": ("halo-dev/halo", "38f52f29bfbe236fac2209dc21be40673d558d80"),
    "alacritty": ("alacritty/alacritty", "bdb72b32eeb074e3a0b8559d8ccac458237474a3"),
    "Sonarr": ("Sonarr/Sonarr", "49df353fa14c453929b79f32144b2c8c86d94b09"),
}
SETS = {"six": SIX, "held-out": HELD_OUT}
APPLICATIONS = SIX | HELD_OUT


def clone(folder: Path, name: str) -> Path:
    """A git directory with the application's commit and its history. It is fetched if `folder` has none."""
    repository, commit = APPLICATIONS[name]
    mirror = folder / repository.replace("/", "+")
    root = next((place for place in (mirror / "repo", mirror) if place.exists()), folder / name)
    if not root.exists():
        partial = root.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        url = f"https://github.com/{repository}"
        for words in (["init", "-q", "--bare"], ["fetch", "-q", url, commit], ["update-ref", "HEAD", commit]):
            subprocess.run(["git", *words], cwd=partial, check=True)
        partial.rename(root)
    if git(root, "cat-file", "-t", commit).strip() != "commit":
        sys.exit(f"{root} does not have {commit}")
    return root
