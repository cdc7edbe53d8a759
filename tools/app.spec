# What PyInstaller puts in the app. `bundle.py` runs this, and names a scratch
# folder, which holds the icon and gets the list of bundled modules.
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

ROOT, SCRATCH = Path(SPECPATH).parent, Path(sys.argv[1])
ICON = str(SCRATCH / "icon.png")
UNUSED = [
    *("ti99roll.golden", "pytest", "setuptools", "pkg_resources", "yaml", "tkinter", "readline"),
    *("ssl", "_ssl", "_hashlib", "numpy.f2py", "numpy.testing", "PIL._avif", "PIL._webp"),
    *("PIL._imagingft", "PIL._imagingcms", "PIL._imagingtk", "pygame.font", "pygame.freetype"),
    *("pygame._freetype", "pygame.ftfont", "pygame.imageext", "pygame.pypm", "pygame.midi"),
    "av",  # it is 130 MB, and its x264 is under the GPL
]

found = Analysis(
    [ROOT / "src/ti99roll/app.py"],
    # Commands and screens are imported by name, so that each loads only when it is needed.
    hiddenimports=[
        *collect_submodules("ti99roll", lambda name: "golden" not in name),
        *collect_submodules("anyascii"),
    ],
    datas=[
        (ROOT / "assets", "ti99roll/assets"),
        *collect_data_files("ti99roll"),
        *collect_data_files("anyascii"),
        # A window with a renderer always loads this, and on a Mac pygame's hook leaves it out.
        *collect_data_files("pygame", includes=["pygame_icon.bmp"]),
        *copy_metadata("ti99roll"),
    ],
    excludes=UNUSED,
)
(SCRATCH / "modules.txt").write_text("\n".join(name for name, *_ in found.pure), encoding="utf-8")
# pip's notes name the folder in which it was built. pygame's own font is never shown.
NOTES = ("direct_url.json", "RECORD", "freesansbold.ttf")
data = [entry for entry in found.datas if not entry[0].endswith(NOTES)]
# A Linux desktop has its own of these, which its graphics drivers need to match.
DESKTOPS_OWN = ("libstdc++.", "libgcc_s.", "libX11.")
libraries = [entry for entry in found.binaries if not entry[0].startswith(DESKTOPS_OWN)]

program = EXE(
    PYZ(found.pure),
    found.scripts,
    exclude_binaries=True,
    name="RollFive",
    console=False,
    icon=None if sys.platform == "linux" else ICON,
)
folder = COLLECT(program, libraries, data, name="RollFive")
BUNDLE(  # which does nothing but on a Mac
    folder,
    name="RollFive.app",
    icon=ICON,
    bundle_identifier="ti99roll",
    version=version("ti99roll"),
    info_plist={
        "LSMinimumSystemVersion": "14.0",  # numpy's wheels need it
        "CFBundleDisplayName": "Roll Five",
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",
                "LSItemContentTypes": ["public.data"],
            }
        ],
    },
)
