"""Lesson 13 · How many moves?"""
