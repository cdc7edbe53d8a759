"""A way to reach every screen. The golden frames and the contact sheet are made from these.

Each scene takes `start`, which makes a `Driver` from options. Its data folder lasts the scene.
"""

from scenes import daily, endings, honours, menus, pages, table

SCENES = menus.SCENES | table.SCENES | endings.SCENES | daily.SCENES | honours.SCENES | pages.SCENES
