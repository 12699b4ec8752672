# PyInstaller's recipe for the app as one folder. build.py runs it.
import sys
from pathlib import Path

import shiboken6
from PyInstaller.utils.hooks import collect_data_files, collect_submodules

sys.path.insert(0, SPECPATH)
from icons import write_banner, write_icon
from notices import write_notices
from product import AUTHORS, COMMAND, NAME, PACKAGING, VERSION
from pruning import UNUSED_MODULES, pruned

work = Path(DISTPATH).parent
analysis = Analysis(
    [str(PACKAGING / "entry.py")],
    # Commands and screens are imported by name.
    hiddenimports=collect_submodules("lasttake_desktop"),
    datas=[*collect_data_files("lasttake_resources"), *collect_data_files("bgsage")],
    excludes=UNUSED_MODULES,
)
binaries, data = pruned(analysis.binaries, analysis.datas)
if sys.platform == "win32" and "msvcp140.dll" not in {place.lower() for place, *_ in binaries}:
    # The engine needs it and does not bring it, and its process never loads Qt, which does.
    binaries.append(("msvcp140.dll", str(Path(shiboken6.__file__).with_name("msvcp140.dll")), "BINARY"))
write_notices(work / "licences", (name for name, *_ in analysis.pure))
archive = PYZ(analysis.pure)


def program(name, **options):
    return EXE(archive, analysis.scripts, name=name, exclude_binaries=True, upx=False, **options)


def icon(suffix):
    write_icon(work / f"app{suffix}")
    return str(work / f"app{suffix}")


def windows_details():
    """What Task Manager and a file's properties show."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    texts = dict(CompanyName=AUTHORS, FileDescription=NAME, ProductName=NAME, ProductVersion=VERSION)
    table = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    english = info.VarFileInfo([info.VarStruct("Translation", [0x409, 1200])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([table]), english]
    )


if sys.platform == "win32":
    write_banner(work / "banner.bmp")
    # A Windows program either has a console or cannot print, so there is one of each.
    looks = dict(icon=icon(".ico"), version=windows_details())
    programs = [program(NAME, console=False, **looks), program(COMMAND, console=True, **looks)]
else:
    programs = [program(COMMAND, console=sys.platform == "linux")]

if sys.platform == "darwin":
    # They must be inside the bundle before it is signed.
    data += [(f"licences/{file.name}", str(file), "DATA") for file in (work / "licences").iterdir()]
folder = COLLECT(*programs, binaries, data, name=COMMAND, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=icon(".icns"),
        bundle_identifier="org.lasttake.LastTake",
        version=VERSION,
        info_plist={
            "CFBundleVersion": VERSION,
            "LSApplicationCategoryType": "public.app-category.education",
            "LSMinimumSystemVersion": "14.4",
            "NSHighResolutionCapable": True,
        },
    )
