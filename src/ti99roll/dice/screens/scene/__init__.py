"""What the table shows at one moment and what its keys mean, whichever edition draws it."""
