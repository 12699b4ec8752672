"""Switches off the contextual alternates of the bundled Inter, in place.

    python resources/generate/fonts.py

Its forms of = : − and × for use beside capitals have no text, when copied from a PDF.
PySide6 6.8.0.2 cannot switch off a font's feature as it runs.
"""

from pathlib import Path

from fontTools.ttLib import TTFont

FONTS = Path(__file__).parents[1] / "lasttake_resources" / "fonts"

if __name__ == "__main__":
    for path in FONTS.glob("Inter-*.otf"):
        font = TTFont(path, recalcBBoxes=False, recalcTimestamp=False)
        for record in font["GSUB"].table.FeatureList.FeatureRecord:
            if record.FeatureTag == "calt":
                record.Feature.LookupListIndex = []
        font.save(path)
