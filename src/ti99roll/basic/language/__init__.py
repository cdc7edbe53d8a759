"""From the text of a line to its statements. Nothing here runs them."""
