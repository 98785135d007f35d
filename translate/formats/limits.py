"""The largest book that is read. Each limit is far above any real one."""

MEGABYTE = 2**20

MEMBERS = 50_000
UNPACKED_BYTES = 2048 * MEGABYTE
ALL_PAGES_BYTES = 200 * MEGABYTE
PAGE_BYTES = 32 * MEGABYTE
PAGE_TAGS = 1_000_000
NESTING = 256  # libxml2's own limit
