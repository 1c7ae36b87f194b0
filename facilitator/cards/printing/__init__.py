"""The games as a PDF to print on both sides and cut out."""
