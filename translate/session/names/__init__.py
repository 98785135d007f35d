"""The name table during a run: the candidates, the requests for them, and which answers stand."""
