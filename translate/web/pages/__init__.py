"""One module a screen. A form posts JSON, and the answer says what happens next: see `static/server.js`."""
