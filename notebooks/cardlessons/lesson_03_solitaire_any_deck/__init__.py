"""Lesson 03 · Any deck, any hand."""
