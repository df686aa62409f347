"""Lesson 08 · Checking the count."""
