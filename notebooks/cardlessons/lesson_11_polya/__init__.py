"""Lesson 11 · Pólya counting."""
