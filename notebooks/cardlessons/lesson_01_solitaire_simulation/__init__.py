"""Lesson 01 · Solitaire by simulation."""
