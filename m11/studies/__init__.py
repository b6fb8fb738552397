"""Les expériences longues, bâties sur `m11.core`."""
