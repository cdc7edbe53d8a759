"""Makes the vocabulary of the speech chip, and the phrases that it is judged on."""
