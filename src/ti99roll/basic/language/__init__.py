"""The grammar of BASIC: a line of text becomes tokens, and the tokens become a tree."""
