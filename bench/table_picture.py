"""Redraws docs/images/table.png. Run from the repository's root: python -m bench.table_picture"""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.support.browser import CHROMIUM, DESKTOP, PHONE, Visitor
from tests.support.table import serving

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "table.png"
SEED = 11
MOVES = 3
GAP = 16


def main() -> None:
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder), seed=SEED) as site,
        sync_playwright() as playwright,
    ):
        token = site.open("shiesta", [None, "advised", "advised", "advised"])
        with site.sit(token) as player:
            player.move("ready")
            for _ in range(MOVES - 1):
                player.move(player.moves()[-1])
            player.moves()
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        height = DESKTOP["viewport"]["height"]
        phone = {**PHONE, "viewport": {**PHONE["viewport"], "height": height}}
        pages = [Visitor(browser, site, device).sit(token).page for device in (DESKTOP, phone)]
        wide, narrow = (Image.open(BytesIO(page.screenshot())) for page in pages)
    picture = Image.new("RGB", (wide.width + GAP + narrow.width, height), "white")
    picture.paste(wide)
    picture.paste(narrow, (wide.width + GAP, 0))
    picture.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(PICTURE, optimize=True)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size // 1024} KiB")


if __name__ == "__main__":
    main()
