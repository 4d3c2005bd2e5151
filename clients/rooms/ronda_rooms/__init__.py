"""A small backend for matches between people. It knows who sits where, and no rules."""
