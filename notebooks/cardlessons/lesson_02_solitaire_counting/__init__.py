"""Lesson 02 · Solitaire by counting."""
