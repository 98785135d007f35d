"""Joins book, session, routes and store into the jobs that the command line and the library offer."""
