"""Where things are kept."""

from pathlib import Path
from typing import NamedTuple

from platformdirs import PlatformDirs


class Folders(NamedTuple):
    database: Path
    settings: Path
    cache: Path
    screenshots: Path

    @classmethod
    def inside(cls, folder: Path | None) -> "Folders":
        """All in one folder, or with None in the platform's usual ones."""
        if folder:
            data, config, cache, pictures = folder, folder, folder / "cache", folder / "screenshots"
        else:
            usual = PlatformDirs("ti99roll", appauthor=False)
            data, config, cache = (
                usual.user_data_path,
                usual.user_config_path,
                usual.user_cache_path,
            )
            pictures = usual.user_pictures_path / "ti99roll"
        return cls(data / "games.sqlite", config / "settings.toml", cache, pictures)
