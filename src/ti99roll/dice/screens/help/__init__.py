"""What AID shows: the pages of help, and the TI's own keyboard."""
