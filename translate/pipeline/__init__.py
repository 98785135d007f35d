"""Joins formats, session, engine, routes and store into jobs: translate, fix, redo, forecast and build."""
