"""Players, boxes, moves and results, in the words of the screen."""
