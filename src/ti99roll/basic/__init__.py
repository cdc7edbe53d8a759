"""TI BASIC and Extended BASIC: as listings, at the prompt, and as statements for Python."""
