"""Carrying out an ability's steps, with a file for each family of verbs."""
