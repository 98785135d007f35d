"""One page of markup to passages and back. EPUB stands on this, and so does any format with inline markup."""
