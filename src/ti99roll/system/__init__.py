"""What any part may use: the art, files, folders and the terminal."""
