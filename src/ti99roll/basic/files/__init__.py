"""Programs on disk: listings, the console's own program files, and the folder of OLD and SAVE."""
